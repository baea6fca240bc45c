export function Instructions() {
  return null;
}
