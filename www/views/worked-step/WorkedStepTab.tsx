export function WorkedStepTab() {
  return null;
}
