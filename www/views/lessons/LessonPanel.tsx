import { lesson } from "../../state/lessons.ts";
import { lazy } from "../lazy.tsx";

const Player = lazy(async () => (await import("./Player.tsx")).Player);

export function LessonPanel() {
  return lesson.value && <Player visit={lesson.value} />;
}
