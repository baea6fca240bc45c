import { inPixels, type Size } from "../../draw/canvas.ts";
import { toPixel } from "../../draw/marks.ts";
import { labeledTicks } from "../../draw/ticks.ts";
import { short } from "../../format.ts";
import { axisOrigins, plane, view } from "../../state/display.ts";
import { setup } from "../../state/store.ts";

/** Thousands and millions are abbreviated, to fit the margin. */
function tickText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e6 && size < 1e9) return `${short(value / 1e6, 6)}M`;
  return size >= 1e4 && size < 1e6 ? `${short(value / 1e3, 6)}k` : short(value, 6);
}

export function Axes({ size }: { size: Size }) {
  const { x_min, x_max, y_min, y_max } = view.value;
  const { columns, schema, task } = setup.value;
  const { x, y, opposites } = plane.value;
  // The axis of a text value has only 0 and 1.
  const [xCount, yCount] = opposites.map((it) =>
    it === null ? Math.max(3, Math.min(7, size.width / 60)) : 2,
  );
  const showsClasses = y === null && task.classes > 0;
  const [xOrigin, yOrigin] = axisOrigins.value;
  const heights = showsClasses
    ? schema.target.classes.map((_, index) => [index, ""] as const)
    : labeledTicks([y_min, y_max], yOrigin, yCount, tickText);
  return (
    <div class="axes" aria-hidden="true">
      {labeledTicks([x_min, x_max], xOrigin, xCount, tickText).map(([value, text]) => (
        <span
          key={value}
          class="tick across"
          style={inPixels({ left: toPixel([value, 0], view.value, size)[0] })}
        >
          {text}
        </span>
      ))}
      {heights.map(([value, text]) => (
        <span
          key={`y${value}`}
          class={yOrigin === 0 ? "tick up" : "tick up long"}
          style={inPixels({ top: toPixel([0, value], view.value, size)[1] })}
        >
          {text}
        </span>
      ))}
      <span class="axis-name across">{columns[x]} →</span>
      <span class="axis-name up">↑ {y === null ? schema.target.name : columns[y]}</span>
    </div>
  );
}
