import { OwnDataBar } from "../own-data/OwnData.tsx";
import { Boundary } from "./Boundary.tsx";
import { Legend } from "./Legend.tsx";
import { RunControls } from "./RunControls.tsx";
import { StatusLine } from "./StatusLine.tsx";
import { Timeline } from "./Timeline.tsx";
import "./stage.css";

/** The big picture, and the controls of the run beneath it. */
export function Stage() {
  return (
    <section class="stage" aria-label="What the network predicts">
      <OwnDataBar />
      <Legend />
      <Boundary />
      <RunControls />
      <Timeline />
      <StatusLine />
    </section>
  );
}
