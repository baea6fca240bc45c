import { short } from "../../format.ts";
import { comparison, NAMES, pinRun, pins, SEEDS } from "../../state/compare.ts";
import { palette } from "../../state/display.ts";
import { Button } from "../controls/Button.tsx";
import { SignedScale } from "../controls/Swatches.tsx";
import { CompareCurves } from "./CompareCurves.tsx";
import { CompareTable, copyTable } from "./CompareTable.tsx";
import { Pixels } from "./parts.tsx";
import { RunCard, RunName, SeedMap } from "./RunCard.tsx";
import "./compare.css";

export function CompareActions() {
  const isFull = pins.value.length === NAMES.length;
  return (
    <>
      <span class="many-status" />
      {comparison.value && (
        <Button
          about="Copy the settings and scores, to paste into a report or a spreadsheet."
          onClick={copyTable}
        >
          Copy table
        </Button>
      )}
      <Button
        look="primary"
        disabled={isFull}
        about={
          isFull ? "Four runs are pinned. Unpin one to make room." : "Keep the current run as it is now."
        }
        onClick={pinRun}
      >
        Pin this run
      </Button>
    </>
  );
}

export function Compare() {
  const compared = comparison.value;
  if (!compared && pins.value.length > 0) {
    return <p class="note">The pinned runs appear here once they have loaded. That needs a connection.</p>;
  }
  if (!compared) {
    return (
      <div class="compare-empty">
        <p>
          <b>Which setting is better, and was that luck?</b>
        </p>
        <p class="note">
          Pin this run, change a setting, press Reset, train again and pin that too. Up to four runs appear
          here side by side. Repeat any of them with {SEEDS} seeds to see how much is due to chance.
        </p>
      </div>
    );
  }
  const { runs, scale } = compared;
  const repeated = compared.pins.filter((pin) => pin.summary.value);
  return (
    <>
      <div class="compare-cards">
        {compared.pins.map((pin, index) => (
          <RunCard key={pin.slot} pin={pin} run={runs[index]} />
        ))}
      </div>
      <CompareCurves compared={compared} />
      {repeated.length > 0 && (
        <section>
          <div class="compare-title">
            <h2>Where the seeds disagree</h2>
            {repeated.some((pin) => !pin.isCurve && !pin.isImages) && (
              <span class="legend-item note">
                All agree
                <span class="ramp disagreement-ramp" style={{ "--deep": palette.value.negative }} />
                Split
              </span>
            )}
          </div>
          <div class="compare-cards">
            {repeated.map((pin) => (
              <SeedMap key={pin.slot} pin={pin} />
            ))}
          </div>
        </section>
      )}
      <CompareTable compared={compared} />
      <section>
        <div class="compare-title">
          <h2>Weights</h2>
          <span class="note">
            <SignedScale low={short(-scale, 2)} high={short(scale, 2)} />
          </span>
        </div>
        <p class="note">A block for each layer, first to last: a row per input and a column per neuron.</p>
        {compared.pins.map((pin, index) => (
          <div key={pin.slot} class="compare-weights">
            <RunName pin={pin} />
            {runs[index].weights.map((image, layer) => (
              <span key={layer} style={{ "--across": image.width, "--down": image.height }}>
                <Pixels image={image} label={`Weights of layer ${layer + 1} in run ${NAMES[pin.slot]}`} />
              </span>
            ))}
          </div>
        ))}
      </section>
    </>
  );
}
