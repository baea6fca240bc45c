// The ways in for the user's own data. Whatever the first screen does not need is fetched on demand.

import { useLayoutEffect } from "preact/hooks";
import { isChoosing } from "../../state/own-data.ts";
import { setup } from "../../state/store.ts";
import { newRows, offered } from "../../state/tables.ts";
import { shows } from "../../state/visibility.ts";
import { Icon } from "../controls/Icon.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { lazy } from "../lazy.tsx";
import { acceptDropsAndPastes, isDraggingOver } from "./drop.ts";
import "./own-data.css";

const Chooser = lazy(async () => (await import("./Chooser.tsx")).Chooser);
const Preview = lazy(async () => (await import("./Preview.tsx")).Preview);
const NewRows = lazy(async () => (await import("./NewRows.tsx")).NewRows);
const BrushBar = lazy(async () => (await import("./BrushBar.tsx")).BrushBar);
const SliceBar = lazy(async () => (await import("./SliceBar.tsx")).SliceBar);

const DIGIT = "M4.5 3.6c4-2.6 8.5 1 2.5 4 7-.4 4.5 7.4-3 5.2";
const TABLE = "M2 3h12v10H2zM2 6.3h12M2 9.7h12M6 3v10";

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
      {...tip("Train on handwritten digits, on a real table, or on data of your own.")}
    >
      <span class="own-icons">
        <Icon path={DIGIT} />
        <Icon path={TABLE} />
      </span>
      More data…
    </button>
  );
}

/** The row above the picture. It is always on the page, so it also holds the dialogs. */
export function OwnDataBar() {
  // A plain effect runs a frame after the page shows, and would miss a paste in that time.
  useLayoutEffect(acceptDropsAndPastes, []);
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
