// The ways in for the user's own data. Whatever the first screen does not need is fetched on demand.

import { useEffect } from "preact/hooks";
import { isChoosing } from "../../state/own-data.ts";
import { setup } from "../../state/store.ts";
import { newRows, offered } from "../../state/tables.ts";
import { shows } from "../../state/visibility.ts";
import { tip } from "../controls/Tooltip.tsx";
import { lazy } from "../lazy.tsx";
import { acceptDropsAndPastes, isDraggingOver } from "./drop.ts";
import "./own-data.css";

const Chooser = lazy(async () => (await import("./Chooser.tsx")).Chooser);
const Preview = lazy(async () => (await import("./Preview.tsx")).Preview);
const NewRows = lazy(async () => (await import("./NewRows.tsx")).NewRows);
const BrushBar = lazy(async () => (await import("./BrushBar.tsx")).BrushBar);
const SliceBar = lazy(async () => (await import("./SliceBar.tsx")).SliceBar);

/** The last tile of the data picker. */
export function OwnData() {
  const { kind } = setup.value.settings.data;
  return (
    <button
      type="button"
      class="thumbnail own-tile"
      aria-pressed={kind === "drawn" || kind === "table" || kind === "images"}
      onClick={() => {
        isChoosing.value = true;
      }}
      {...tip("Train on a real table, on a table of your own, or on points that you draw.")}
    >
      More data…
    </button>
  );
}

/** The row above the picture. It is always on the page, so it also holds the dialogs. */
export function OwnDataBar() {
  useEffect(acceptDropsAndPastes, []);
  const { schema, columns, settings } = setup.value;
  const { kind } = settings.data;
  return (
    <>
      {kind === "drawn" && shows("own_data") && <BrushBar />}
      {kind === "table" && <SliceBar key={`${schema.name} ${columns.length}`} />}
      {isChoosing.value && <Chooser />}
      {offered.value && <Preview key={offered.value} offer={offered.value} />}
      {newRows.value && <NewRows key={newRows.value} offer={newRows.value} />}
      {isDraggingOver.value && (
        <div class="drop-veil" aria-hidden="true">
          Drop a table, images or a saved experiment
        </div>
      )}
    </>
  );
}
