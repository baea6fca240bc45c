import { useComputed } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { inPixels, type Size, useSize } from "../../draw/canvas.ts";
import { percent, plural } from "../../format.ts";
import { isCurve, showMistakes, zoomed } from "../../state/display.ts";
import { running, scores, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Creases } from "../inside/Creases.tsx";
import { lazy } from "../lazy.tsx";
import { Brush } from "../own-data/Brush.tsx";
import { PointOnShow } from "../worked-step/PointOnShow.tsx";
import { Axes } from "./Axes.tsx";
import { Curve, Dots, Rings, Shading } from "./layers.tsx";
import { navigation, zoomBy } from "./navigation.ts";
import { Probe } from "./Probe.tsx";

const NeuronCurve = lazy(async () => (await import("./NeuronCurve.tsx")).NeuronCurve);

/** Room for the axes' labels, in CSS pixels. */
const MARGIN = { left: 36, bottom: 22 };

/** The picture in words. It includes the scores only while the run is paused. */
function summary(): string {
  const { schema, train_points, task } = setup.value;
  const what =
    task.classes > 0 ? `in ${plural(task.classes, "class", "classes")}` : "with a number to predict";
  const accuracy = running.value ? null : scores.value?.metrics.train.accuracy;
  const result =
    accuracy == null ? "" : ` The boundary puts ${percent(accuracy, 0)} of them on the right side.`;
  return `The network's prediction for ${schema.name}: ${plural(train_points, "training point")} ${what}.${result}`;
}

function Plot({ size }: { size: Size }) {
  const label = useComputed(summary);
  const controls = useMemo(navigation, []);
  return (
    <div class="plot" style={inPixels({ ...size, marginLeft: MARGIN.left })}>
      <Axes size={size} />
      <div
        class={zoomed.value ? "plot-area zoomed" : "plot-area"}
        role="img"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys explore the picture
        tabIndex={0}
        aria-label={label}
        aria-description="Arrow keys move a probe; with Shift they pan. Plus and minus zoom."
        {...controls}
      >
        {isCurve.value ? <NeuronCurve size={size} /> : <Shading size={size} />}
        <Creases key={size.width} size={size} />
        <Dots size={size} />
        {isCurve.value ? <Curve size={size} /> : showMistakes.value && <Rings size={size} />}
        <PointOnShow size={size} />
      </div>
      <Brush size={size} />
      <Probe size={size} />
      <div class="zoom">
        {zoomed.value && (
          <Button
            icon="fit"
            label="Fit the data"
            about="Go back to the whole of the data."
            onClick={() => {
              zoomed.value = null;
            }}
          />
        )}
        <Button
          icon="minus"
          label="Zoom out"
          about="See what the network says far from its data."
          onClick={() => zoomBy(2)}
        />
        <Button
          icon="plus"
          label="Zoom in"
          about="Take a closer look. Drag to move around."
          onClick={() => zoomBy(0.5)}
        />
      </div>
    </div>
  );
}

/** The largest square plot that fits. */
export function Boundary() {
  const ref = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(ref).value;
  const side = Math.min(width - MARGIN.left, height - MARGIN.bottom);
  return (
    <div ref={ref} class="boundary">
      {side > 0 && <Plot size={{ width: side, height: side }} />}
    </div>
  );
}
