export function LessonMenu() {
  return null;
}
