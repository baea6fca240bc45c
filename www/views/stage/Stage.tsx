import { hasImages, ownImages } from "../../state/images.ts";
import { shows } from "../../state/visibility.ts";
import { lazy } from "../lazy.tsx";
import { OwnDataBar } from "../own-data/OwnData.tsx";
import { Boundary } from "./Boundary.tsx";
import { Legend } from "./Legend.tsx";
import { RunControls, Speed } from "./RunControls.tsx";
import { StatusLine } from "./StatusLine.tsx";
import { Timeline } from "./Timeline.tsx";
import "./run.css";
import "./stage.css";

const ImageStage = lazy(async () => (await import("../images/ImageStage.tsx")).ImageStage);
const OwnImages = lazy(async () => (await import("../images/OwnImages.tsx")).OwnImages);

/** The big picture, and the controls of the run beneath it. */
export function Stage() {
  return (
    <section class="stage" aria-label="What the network predicts">
      <div class="picture">
        <OwnDataBar />
        {hasImages.value ? (
          <ImageStage />
        ) : (
          <>
            <Legend />
            <Boundary />
          </>
        )}
        {ownImages.value && <OwnImages />}
      </div>
      <div class="run">
        <RunControls />
        {shows("speed") && <Speed />}
        <Timeline />
        <StatusLine />
      </div>
    </section>
  );
}
