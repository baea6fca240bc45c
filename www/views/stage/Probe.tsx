import { inPixels, type Size } from "../../draw/canvas.ts";
import { toPixel } from "../../draw/marks.ts";
import { useQuery } from "../../engine/queries.ts";
import { fixed, percent } from "../../format.ts";
import { coordinatesOf, isCurve, probe, rowAt, targetText, view } from "../../state/display.ts";
import { running, setup } from "../../state/store.ts";
import { ClassMark } from "../controls/Swatches.tsx";

const MOST_CLASSES = 5;

/** A network's outputs in words: the likeliest classes with their probabilities, or the number. */
export function Prediction({ outputs }: { outputs: ArrayLike<number> }) {
  const { task, schema } = setup.value;
  const row = (key: number, name: string, text: string, mark?: number) => (
    <div key={key} class="prediction-row">
      {mark !== undefined && <ClassMark index={mark} />}
      <span>{name}</span>
      <b>{text}</b>
    </div>
  );
  if (task.classes === 0) return row(0, schema.target.name, targetText(outputs[0]));

  const isProbability = task.activation === "softmax" || task.activation === "sigmoid";
  if (task.outputs === 1 && !isProbability) {
    const winner = outputs[0] > 0 ? 1 : 0;
    return row(0, schema.target.classes[winner], `output ${fixed(outputs[0])}`, winner);
  }
  const values = task.outputs === 1 ? [1 - outputs[0], outputs[0]] : Array.from(outputs);
  const likeliest = [...values.keys()].sort((a, b) => values[b] - values[a]).slice(0, MOST_CLASSES);
  return (
    <>
      {likeliest
        .sort((a, b) => a - b)
        .map((k) =>
          row(k, schema.target.classes[k], isProbability ? percent(values[k]) : fixed(values[k]), k),
        )}
    </>
  );
}

/** What the network says about the spot that is being pointed at. */
export function Probe({ size }: { size: Size }) {
  const spot = probe.value;
  const outputs = useQuery("predict", spot && [rowAt(spot)]).value;
  const [left, top] = spot ? toPixel(spot, view.value, size) : [0, 0];
  const corner = `${left > size.width / 2 ? "west" : "east"} ${top > size.height / 2 ? "north" : "south"}`;
  return (
    <div class="probe" style={inPixels({ left, top })} aria-live={running.value ? "off" : "polite"}>
      {spot && outputs?.length === setup.value.task.outputs && (
        <>
          {!isCurve.value && <span class="probe-ring" />}
          <div class={`probe-card ${corner}`}>
            <div class="note">
              {coordinatesOf(spot)
                .map((pair) => pair.join(" "))
                .join(", ")}
            </div>
            <Prediction outputs={outputs} />
          </div>
        </>
      )}
    </div>
  );
}
