import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Shape, Wall as WallData } from "../../../pkg/lean/spiral_lab.js";
import { percent } from "../../format.ts";
import { chosenImage } from "../../state/images.ts";
import { setup } from "../../state/store.ts";
import { Pixels } from "./Pixels.tsx";

interface WallProps {
  wall: WallData;
  shape: Shape;
  columns: number;
}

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

  const choose = (at: number) => {
    const { pixels, label, id } = tiles[at];
    focused.value = at;
    chosenImage.value = { pixels: pixels.slice(), known: { label, id } };
  };
  const needsChoice = chosenImage.value === null && tiles.length > 0;
  useEffect(() => {
    // A drawing may have become the chosen image since the render.
    if (needsChoice && chosenImage.peek() === null) choose(0);
  }, [needsChoice]);

  const tabStop = Math.min(focused.value, tiles.length - 1);
  const onKeyDown = (event: KeyboardEvent) => {
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    const next = tabStop + moves[event.key];
    if (!tiles[next]) return;
    choose(next);
    list.current?.querySelectorAll("button")[next].focus();
  };

  return (
    <fieldset
      ref={list}
      class="wall"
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
            <Pixels {...{ pixels, shape, id }} shift={wall.shift} />
            <span dir="auto">{classes[answer]}</span>
          </button>
        );
      })}
    </fieldset>
  );
}
