export function OwnData() {
  return null;
}
export function OwnDataBar() {
  return null;
}
