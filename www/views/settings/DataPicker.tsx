import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Choice, DataKind } from "../../../pkg/lean/spiral_lab.js";
import { showImage } from "../../draw/canvas.ts";
import { engine } from "../../engine/client.ts";
import { chooseData } from "../../state/actions.ts";
import { dark, pixelRatio, revealPicture } from "../../state/display.ts";
import { isPlayground, known, settings } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { tip } from "../controls/Tooltip.tsx";
import { OwnData } from "../own-data/OwnData.tsx";

const THUMBNAIL_SIDE = 56;

/** The spirals come first, side by side, and the page opens on the first of them. */
const SPIRALS: DataKind[] = ["even_spiral", "spiral", "two_spirals"];
/** The part of a long name that fits under its tile. */
const CAPTIONS: Partial<Record<DataKind, string>> = {
  even_spiral: "Clean",
  spiral: "Noisy",
  two_spirals: "Two-arm",
  checkerboard: "Checker",
  gauss: "Clusters",
  sine: "Sine",
};

function Thumbnail({ value: kind, label, about }: Choice<DataKind>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const side = Math.round(THUMBNAIL_SIDE * Math.min(4, Math.max(1, pixelRatio.value)));
    void engine
      .thumbnail(kind, side, dark.value, isPlayground.value)
      .then((image) => showImage(canvas.current, image));
  });
  const isChosen = settings.value.data.kind === kind;
  const choose = () => {
    if (!isChosen) void chooseData(kind);
    revealPicture();
  };
  return (
    <button
      type="button"
      class="thumbnail"
      aria-label={label}
      aria-pressed={isChosen}
      onClick={choose}
      {...tip(`${label}. ${about}`)}
    >
      <canvas ref={canvas} />
      <span>{CAPTIONS[kind] ?? label}</span>
    </button>
  );
}

function Group({ name, about, kinds }: { name: string; about: string; kinds: Choice<DataKind>[] }) {
  return (
    <fieldset class={`data-group ${name.toLowerCase()}`} aria-label={name}>
      <span class="data-group-name" data-tip={about} aria-hidden="true">
        {name}
      </span>
      {kinds.map((kind) => (
        <Thumbnail key={kind.value} {...kind} />
      ))}
    </fieldset>
  );
}

export function DataPicker() {
  const { data_kinds, data_traits } = known.value;
  const rank = ({ value }: Choice<DataKind>) =>
    SPIRALS.includes(value) ? SPIRALS.indexOf(value) : SPIRALS.length;
  const generated = data_kinds
    .filter(({ value }) => value !== "drawn" && value !== "table" && value !== "images")
    .sort((a, b) => rank(a) - rank(b));
  return (
    <div class="data-picker">
      {shows("dataset") && (
        <>
          <Group
            name="Classification"
            about="The network predicts a class for each point."
            kinds={generated.filter(({ value }) => data_traits[value].classes > 0)}
          />
          <Group
            name="Regression"
            about="The network predicts a number for each point."
            kinds={generated.filter(({ value }) => data_traits[value].classes === 0)}
          />
        </>
      )}
      {shows("own_data") && <OwnData />}
    </div>
  );
}
