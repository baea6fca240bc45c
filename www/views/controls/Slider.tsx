import { useId } from "preact/hooks";
import type { Range } from "../../../pkg/lean/spiral_lab.js";
import { percent as asPercent, short } from "../../format.ts";
import { NumberField } from "./NumberField.tsx";
import type { Scale } from "./scale.ts";
import { useSwipeFilter } from "./swipe.ts";
import { tip } from "./Tooltip.tsx";

const POSITIONS = 1000;
/** How far each key moves the thumb. An arrow visits each of a timeline's stops, and always gets to the next value. */
const KEYS: Record<string, number> = {
  ArrowRight: 0.005,
  ArrowUp: 0.005,
  ArrowLeft: -0.005,
  ArrowDown: -0.005,
  PageUp: 0.1,
  PageDown: -0.1,
};

interface TrackProps {
  label: string;
  value: number;
  /** The value as a screen reader says it. */
  text: string;
  scale: Scale;
  onChange: (value: number) => unknown;
  about?: string;
  id?: string;
}

/** A slider alone, without a visible label or value. */
export function Track({ label, value, text, scale, onChange, about, id }: TrackProps) {
  const position = scale.positionOf(value);
  const nudge = (event: KeyboardEvent) => {
    const move = KEYS[event.key];
    if (!move) return;
    event.preventDefault();
    for (let at = position + move; ; at += Math.sign(move) / POSITIONS) {
      const next = scale.valueAt(Math.min(1, Math.max(0, at)));
      if (Math.sign(next - value) === Math.sign(move)) return void onChange(next);
      if (at <= 0 || at >= 1) return;
    }
  };
  const swipe = useSwipeFilter((to) => {
    const next = scale.valueAt(to);
    if (next !== value) onChange(next);
  });
  return (
    <input
      id={id}
      class="track"
      type="range"
      min={0}
      max={POSITIONS}
      value={Math.round(position * POSITIONS)}
      style={{ "--filled": position }}
      aria-label={label}
      aria-valuetext={text}
      onKeyDown={nudge}
      onInput={({ currentTarget: input }) => {
        const to = input.valueAsNumber / POSITIONS;
        const thumb = swipe.offer(to) ? scale.positionOf(scale.valueAt(to)) : position;
        input.valueAsNumber = Math.round(thumb * POSITIONS);
      }}
      {...swipe.handlers}
      {...tip(about)}
    />
  );
}

interface SliderProps extends Omit<TrackProps, "text" | "id"> {
  range: Range;
  /** Replaces the usual text for the value. */
  text?: string;
  percent?: boolean;
  /** One of the page's two main sliders. */
  prominent?: boolean;
}

/** A labeled slider whose value can also be typed. */
export function Slider({
  label,
  about,
  value,
  text,
  range,
  scale,
  percent,
  prominent,
  onChange,
}: SliderProps) {
  const id = useId();
  const spoken = text ?? (percent ? asPercent(value, 0) : short(value, 6));
  return (
    <div class={prominent ? "slider prominent" : "slider"}>
      <label for={id} data-tip={about}>
        {label}
      </label>
      <NumberField {...{ value, text, range, percent, onChange }} label={label} />
      <Track {...{ id, label, about, value, scale, onChange }} text={spoken} />
    </div>
  );
}
