export function InsideTab() {
  return null;
}
