import { computed, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { blankContext, inPixels, type Size, useSize } from "../../draw/canvas.ts";
import { toPixel } from "../../draw/marks.ts";
import { useQuery } from "../../engine/queries.ts";
import { plural } from "../../format.ts";
import { isCurve, plane, targetEnds } from "../../state/display.ts";
import { hasImages } from "../../state/images.ts";
import { stagePosition } from "../../state/inside.ts";
import { setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Track } from "../controls/Slider.tsx";
import { ClassMark, SignedScale } from "../controls/Swatches.tsx";
import { linearScale } from "../controls/scale.ts";
import { drawUntangling, targetKind, untanglingView } from "./drawUntangling.ts";

const MS_PER_STAGE = 1500;
/** Past this many classes, their names would crowd the picture. */
const MOST_NAMES = 10;

const lastStage = computed(() => setup.value.settings.hidden.length + 1);
/** From 0 at the input to `lastStage` at the output. */
const place = computed(() => Math.min(stagePosition.value, lastStage.value));

function stageNames(): string[] {
  return ["Input", ...setup.value.settings.hidden.map((_, index) => `Layer ${index + 1}`), "Output"];
}

function describeOutput(): string {
  const { task, schema } = setup.value;
  const [first, second] = schema.target.classes;
  const isAcross = plane.value.y !== null || hasImages.value;
  if (task.classes > 2)
    return "Each point is pulled toward a class's corner, by the probability that the network gives to that class.";
  if (task.classes === 0)
    return `The higher the prediction, the farther ${isAcross ? "right" : "up"} a point goes.`;
  return isAcross
    ? `A point goes left if the network says ${first}, and right for ${second}.`
    : `A point goes down if the network says ${first}, and up for ${second}.`;
}

function describe(stage: number): string {
  const { settings, columns } = setup.value;
  if (stage > settings.hidden.length) return describeOutput();
  if (hasImages.value) {
    const compared = stage === 0 ? "their pixels" : `the values of layer ${stage}`;
    return `Each dot is a training image, pulled toward the classes whose average image it resembles. Images are compared by ${compared}.`;
  }
  if (stage === 0) {
    const where = columns.length > 2 ? "on the slice that the big picture shows" : "laid over them";
    return `The training points unchanged, with a ${plane.value.y === null ? "line" : "grid"} ${where}.`;
  }
  const { size } = settings.hidden[stage - 1];
  return `The points as ${plural(size, "neuron")} in layer ${stage} ${size === 1 ? "sees" : "see"} them, shown flat. Training bends the ${plane.value.y === null ? "line" : "grid"} to bring similar points together.`;
}

function Picture({ size, label }: { size: Size; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const untangling = useQuery("untangling", [plane.value], { share: 0.12 });
  useSignalEffect(() => {
    const context = blankContext(canvas.current, size);
    if (context && untangling.value)
      drawUntangling(
        context,
        untangling.value,
        Math.min(stagePosition.value, untangling.value.stages.length - 1),
        size,
      );
  });
  const corners = useComputed(() => JSON.stringify([...(untangling.value?.corners ?? [])]));
  return (
    <>
      <canvas ref={canvas} class="untangling" style={inPixels(size)} role="img" aria-label={label} />
      <Corners places={JSON.parse(corners.value)} size={size} />
    </>
  );
}

/** The classes' names, which fade in as the points near the output. */
function Corners({ places, size }: { places: number[]; size: Size }) {
  const { classes } = setup.value.schema.target;
  // Images are placed by their classes at every stage.
  const opacity = hasImages.value ? 1 : 1 - (lastStage.value - place.value);
  if (opacity <= 0.5 || places.length !== 2 * classes.length || classes.length > MOST_NAMES) return null;
  return (
    <div aria-hidden="true" style={{ opacity: 2 * opacity - 1 }}>
      {classes.map((name, index) => {
        const [x, y] = places.slice(2 * index, 2 * index + 2);
        const [left, top] = toPixel([x, y + (y > 0 ? 0.1 : -0.1)], untanglingView(size), size);
        return (
          <span key={name} class="corner" style={inPixels({ left, top })}>
            {name}
          </span>
        );
      })}
    </div>
  );
}

/** Carries the points from the input to the output, slowing down at each stage. */
function useTour() {
  const isTouring = useSignal(false);
  useSignalEffect(() => {
    if (!isTouring.value) return;
    const started = performance.now();
    const last = lastStage.peek();
    let frame = requestAnimationFrame(function move() {
      const at = Math.min(last, (performance.now() - started) / MS_PER_STAGE);
      stagePosition.value = at - Math.sin(2 * Math.PI * at) / (2 * Math.PI);
      if (at < last) frame = requestAnimationFrame(move);
      else isTouring.value = false;
    });
    return () => cancelAnimationFrame(frame);
  });
  return isTouring;
}

function StageSlider() {
  const names = stageNames();
  const last = lastStage.value;
  const isTouring = useTour();
  const at = place.value;
  const isAtStage = Math.abs(at - Math.round(at)) < 0.01;
  return (
    <div class="stage-slider">
      <Button
        icon={isTouring.value ? "pause" : "play"}
        label={isTouring.value ? "Stop the tour" : "Tour the layers"}
        about="Carry the points from the input to the output."
        onClick={() => {
          isTouring.value = !isTouring.value;
        }}
      />
      <div>
        <Track
          label="Stage"
          about="Carry the points through the network, from its input to its output."
          value={at}
          text={
            isAtStage ? names[Math.round(at)] : `Between ${names[Math.floor(at)]} and ${names[Math.ceil(at)]}`
          }
          scale={linearScale({ min: 0, max: last, whole: false }, 0.05)}
          onChange={(value) => {
            isTouring.value = false;
            stagePosition.value = value;
          }}
        />
        <div class="stage-names" aria-hidden="true">
          {names.map((name, index) => (
            <span
              key={name}
              class={index === Math.round(at) ? "current" : ""}
              style={{ "--at": index / last }}
            >
              {last > 4 ? name.replace("Layer ", "") : name}
            </span>
          ))}
        </div>
      </div>
    </div>
  );
}

function Key() {
  const { schema } = setup.value;
  const { classes } = schema.target;
  const names = isCurve.value ? ["Data"] : classes.length <= MOST_NAMES ? classes : [];
  return (
    <div class="legend inset">
      {names.map((name, index) => (
        <span key={name} class="legend-item">
          <ClassMark index={index} />
          {name}
        </span>
      ))}
      {targetKind() === "signed" && <SignedScale {...targetEnds.value} />}
    </div>
  );
}

/** The plane and its points, carried through the layers. */
export function Untangling() {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame).value;
  const stage = useComputed(() => Math.round(place.value)).value;
  return (
    <>
      <div ref={frame} class="inside-picture">
        {size.width > 0 && (
          <Picture
            key={`${size.width} ${size.height}`}
            size={size}
            label={`${stageNames()[stage]}. ${describe(stage)}`}
          />
        )}
        <Key />
      </div>
      <StageSlider />
      <p class="note caption">{describe(stage)}</p>
    </>
  );
}
