import type { Range } from "../../../pkg/lean/spiral_lab.js";
import type { Settings } from "../../engine/protocol.ts";
import { percent as asPercent, short } from "../../format.ts";
import { change } from "../../state/actions.ts";
import { rangeOf, settings } from "../../state/store.ts";
import { Slider } from "../controls/Slider.tsx";
import { linearScale, logScale } from "../controls/scale.ts";

type NumberKeys<T> = { [K in keyof T & string]: T[K] extends number | null ? K : never }[keyof T & string];
type Group = "data" | "init" | "optimizer";
type Path = NumberKeys<Settings> | { [G in Group]: `${G}.${NumberKeys<Settings[G]>}` }[Group];

interface SettingSliderProps {
  path: Path;
  label: string;
  about: string;
  /** Without a step, the slider is logarithmic. */
  step?: number;
  /** The least value above 0 on a logarithmic slider. */
  least?: number;
  /** What is in force while the setting is left to its default. */
  fallback?: number;
  /** Narrows the setting's own range. */
  range?: Partial<Range>;
  percent?: boolean;
  prominent?: boolean;
  /** For a setting that matters only when a run starts. */
  restart?: boolean;
  /** The nearest value that the setting can have. */
  snap?: (value: number) => number;
  /** Adjusts other settings to suit the new value. */
  also?: (next: Settings, value: number) => void;
}

/** The object that holds a setting, and its name there. */
function locate(root: Settings, path: Path): [Record<string, number | null>, string] {
  const [first, second] = path.split(".");
  const holder: unknown = second ? root[first as Group] : root;
  return [holder as Record<string, number | null>, second ?? first];
}

/** A slider for one number of the settings, with the range that Rust gives it. */
export function SettingSlider(props: SettingSliderProps) {
  const { path, step, least, fallback, restart, snap = (value) => value, also, ...look } = props;
  const range = { ...rangeOf(path), ...look.range };
  const [holder, name] = locate(settings.value, path);
  const set = (wanted: number) => {
    const value = snap(wanted);
    const apply = (next: Settings) => {
      also?.(next, value);
      locate(next, path)[0][name] = value;
    };
    const text = look.percent ? asPercent(value, 0) : short(value);
    return change(`${look.label} ${text}`, apply, { control: path, restart });
  };
  const { valueAt, positionOf } = step ? linearScale(range, step) : logScale(range, least);
  const scale = { positionOf, valueAt: (position: number) => snap(valueAt(position)) };
  return (
    <Slider {...look} range={range} scale={scale} value={holder[name] ?? fallback ?? 0} onChange={set} />
  );
}
