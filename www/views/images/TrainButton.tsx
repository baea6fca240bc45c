import { useSignal } from "@preact/signals";
import { ENOUGH_TO_TEST, type ImageClass } from "../../state/own-images.ts";
import { Button } from "../controls/Button.tsx";

function obstacle(classes: ImageClass[]): string | undefined {
  const names = classes.map(({ name }) => name.trim());
  if (classes.length < 2) return "At least two classes need images.";
  if (names.includes("") || new Set(names).size < names.length) return "Give each class a name of its own.";
}

/** The foot of a dialog of the user's own images. `classes` are those that have any. */
export function TrainButton({ classes, train }: { classes: ImageClass[]; train: () => Promise<void> }) {
  const error = useSignal("");
  const isStarting = useSignal(false);
  const start = () => {
    if (isStarting.value) return;
    [isStarting.value, error.value] = [true, ""];
    train().catch(({ message }: Error) => {
      [isStarting.value, error.value] = [false, message];
    });
  };
  const problem = obstacle(classes);
  const advice = classes.some(({ images }) => images.length < ENOUGH_TO_TEST)
    ? `A class needs ${ENOUGH_TO_TEST} images for one to be kept for testing. 20 or more work better.`
    : "Every fifth image of each class is kept for testing.";
  return (
    <div class="train-row">
      <p class="note" role="status">
        {problem || error.value || advice}
      </p>
      <Button look="primary" disabled={problem !== undefined || isStarting.value} onClick={start}>
        Start training
      </Button>
    </div>
  );
}
