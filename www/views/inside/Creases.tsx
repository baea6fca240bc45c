export function Creases(_: { size: object }) {
  return null;
}
