import { handIns } from "../../state/dialogs.ts";
import { isInLesson } from "../../state/lessons.ts";
import { exercise } from "../../state/page.ts";
import { lazy } from "../lazy.tsx";

const ExercisePlayer = lazy(async () => (await import("./ExercisePlayer.tsx")).ExercisePlayer);
const Marking = lazy(async () => (await import("./Marking.tsx")).Marking);

export function Homework() {
  return (
    <>
      {handIns.value && <Marking files={handIns.value} />}
      {exercise.value && !isInLesson.value && <ExercisePlayer exercise={exercise.value} />}
    </>
  );
}
