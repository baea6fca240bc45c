import { lesson } from "../../state/lessons.ts";
import { lazy } from "../lazy.tsx";

const LessonPlayer = lazy(async () => (await import("./LessonPlayer.tsx")).LessonPlayer);

export function LessonPanel() {
  return lesson.value && <LessonPlayer visit={lesson.value} />;
}
