export function FileMenus() {
  return null;
}
