import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Choice, DataKind } from "../../../pkg/lean/spiral_lab.js";
import { showImage } from "../../draw/canvas.ts";
import { engine } from "../../engine/client.ts";
import { chooseData } from "../../state/actions.ts";
import { dark, pixelRatio, revealPicture } from "../../state/display.ts";
import { known, settings } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { tip } from "../controls/Tooltip.tsx";
import { OwnData } from "../own-data/OwnData.tsx";

const THUMBNAIL_SIDE = 56;

function Thumbnail({ value: kind, label, about }: Choice<DataKind>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const side = Math.round(THUMBNAIL_SIDE * Math.min(4, Math.max(1, pixelRatio.value)));
    void engine.thumbnail(kind, side, dark.value).then((image) => showImage(canvas.current, image));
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
    </button>
  );
}

export function DataPicker() {
  const generated = known.value.data_kinds.filter(({ value }) => value !== "drawn" && value !== "table");
  return (
    <div class="data-picker">
      {shows("dataset") && generated.map((kind) => <Thumbnail key={kind.value} {...kind} />)}
      {shows("own_data") && <OwnData />}
    </div>
  );
}
