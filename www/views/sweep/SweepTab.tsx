import { useEffect } from "preact/hooks";
import { warmPool } from "../../engine/pool/pool.ts";
import { mode } from "../../state/sweep.ts";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { Compare, CompareActions } from "./Compare.tsx";
import { Sweep, SweepActions } from "./Sweep.tsx";
import "./many.css";

export function SweepTab() {
  useEffect(warmPool, []);
  const isGrid = mode.value === "grid";
  return (
    <div class={`many many-${mode.value}`}>
      <div class="many-head">
        <Segmented
          label="Many networks"
          choices={[
            { value: "grid", label: "Grid", about: "Train a grid of settings to see which ones work." },
            {
              value: "compare",
              label: "Compare",
              about: "Put runs side by side, and see whether their differences are due to chance.",
            },
          ]}
          {...chosenIn(mode)}
        />
        {isGrid ? <SweepActions /> : <CompareActions />}
      </div>
      {isGrid ? <Sweep /> : <Compare />}
    </div>
  );
}
