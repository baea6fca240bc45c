import { computed, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Shape, Wall as WallData } from "../../../pkg/lean/spiral_lab.js";
import { percent } from "../../format.ts";
import { chosenImage, wallPage } from "../../state/images.ts";
import { setup } from "../../state/store.ts";
import { onArrow } from "../controls/arrows.ts";
import { Pixels } from "./Pixels.tsx";

interface WallProps {
  wall: WallData;
  shape: Shape;
  columns: number;
}

/** Two such names fit under an image. */
export const hasShortNames = computed(() =>
  setup.value.schema.target.classes.every(({ length }) => length <= 2),
);

/** Images with the network's answers. It is one tab stop, and the arrow keys move within it. */
export function Wall({ wall, shape, columns }: WallProps) {
  const { classes } = setup.value.schema.target;
  const size = shape[0] * shape[1] * shape[2];
  const list = useRef<HTMLFieldSetElement>(null);
  const focused = useSignal(0);
  const tiles = wall.images.map((image, at) => ({
    ...image,
    id: `${wall.is_test} ${image.index}`,
    pixels: wall.pixels.subarray(at * size, (at + 1) * size),
  }));

  const choose = (at: number, isPicked = true) => {
    const { pixels, label, id } = tiles[at];
    focused.value = at;
    chosenImage.value = { pixels: pixels.slice(), known: { label, id, isPicked } };
  };
  const needsChoice = chosenImage.value === null && tiles.length > 0;
  useEffect(() => {
    // A drawing may have become the chosen image since the render.
    if (needsChoice && chosenImage.peek() === null) choose(0, false);
  }, [needsChoice]);

  const tabStop = Math.min(focused.value, tiles.length - 1);
  const onKeyDown = onArrow((across, down) => {
    const next = tabStop + across + down * columns;
    if (!tiles[next]) return;
    choose(next);
    list.current?.querySelectorAll("button")[next].focus();
  });

  return (
    <fieldset
      ref={list}
      class={wallPage.value === undefined ? "wall" : "wall page"}
      style={{ "--columns": columns }}
      aria-label="Images and the network's answers"
      onKeyDown={onKeyDown}
    >
      {tiles.map(({ id, pixels, label, answer, confidence }, at) => {
        const isRight = answer === label;
        const said = `${classes[label]}, read as ${classes[answer]}`;
        return (
          <button
            key={at}
            type="button"
            class={isRight ? "tile" : "tile wrong"}
            tabIndex={at === tabStop ? 0 : -1}
            aria-label={`${said}: ${isRight ? "right" : "wrong"}`}
            aria-pressed={chosenImage.value?.known?.id === id}
            data-tip={`${said} (${percent(confidence, 0)} sure)`}
            onClick={() => choose(at)}
          >
            <Pixels pixels={pixels} shape={shape} shift={wall.shift} />
            <span dir="auto">
              {classes[answer]}
              {!isRight && hasShortNames.value && ` (${classes[label]})`}
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}
