export function Diagnosis() {
  return null;
}
