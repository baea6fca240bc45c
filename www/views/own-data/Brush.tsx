export function Brush(_: { size: object }) {
  return null;
}
