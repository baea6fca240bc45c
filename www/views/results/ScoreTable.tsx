import { useComputed } from "@preact/signals";
import type { Score, SplitName } from "../../../pkg/lean/spiral_lab.js";
import { fixed, percent, whole } from "../../format.ts";
import { scores, settings, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";

interface RowProps {
  side: SplitName;
  name: string;
  about: string;
}

function Row({ side, name, about }: RowProps) {
  /** A signal as text, so that each frame rewrites two text nodes and no more. */
  const useText = (write: (score: Score) => string | null) =>
    useComputed(() => {
      const score = scores.value?.metrics[side];
      const text = score && score.points > 0 ? write(score) : null;
      const isSample = (score?.points ?? 0) < setup.value[`${side}_points`];
      return text === null ? "–" : isSample ? `≈ ${text}` : text;
    });
  const loss = useText((score) => fixed(score.loss));
  const quality = useText(({ accuracy, r2 }) =>
    accuracy !== null ? percent(accuracy) : r2 !== null ? fixed(r2) : null,
  );
  return (
    <tr>
      <th scope="row" data-tip={about}>
        <span class={`line-sample ${side}`} />
        {name}
      </th>
      <td>
        <output aria-label={`${name} loss`} aria-live="off">
          {loss}
        </output>
      </td>
      <td>
        <output aria-label={`${name} ${setup.value.task.classes > 0 ? "accuracy" : "R²"}`} aria-live="off">
          {quality}
        </output>
      </td>
    </tr>
  );
}

function aboutLoss(): string {
  const { task, settings } = setup.value;
  if (task.classes === 0) {
    const units = settings.data.kind === "table" ? ", in standardized units" : "";
    return `Half the squared error on average${units}. Training tries to make it small.`;
  }
  const weights = settings.class_weights === "equal" ? "" : ", with every class counting the same";
  return `How wrong the network is on average${weights}. Training tries to make it small.`;
}

export function ScoreTable() {
  const { task, parameters } = setup.value;
  const penalty = useComputed(() => fixed(scores.value?.metrics.penalty ?? 0));
  return (
    <div class="score-panel">
      <table class="scores">
        <thead>
          <tr>
            <td />
            <th scope="col" data-tip={aboutLoss()}>
              Loss
            </th>
            {task.classes > 0 ? (
              <th scope="col" data-tip="The share of points that get the right class.">
                Accuracy
              </th>
            ) : (
              <th scope="col" data-tip="1 is a perfect fit; 0 is no better than always guessing the average.">
                R²
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          <Row side="train" name="Training" about="The points that the network learns from." />
          {setup.value.validation_points > 0 && (
            <Row
              side="validation"
              name="Validation"
              about="Points that it does not learn from. They choose settings and when to stop."
            />
          )}
          {shows("test_scores") && (
            <Row
              side="test"
              name="Test"
              about="Points that it has never seen. They show how well it does on new data."
            />
          )}
        </tbody>
      </table>
      <dl class="facts">
        <div data-tip="How many weights and biases the network has.">
          <dt>Parameters</dt>
          <dd>{whole(parameters)}</dd>
        </div>
        {settings.value.l1 + settings.value.l2 > 0 && (
          <div data-tip="What L1 and L2 add for large weights. It is not part of the losses shown.">
            <dt>Penalty</dt>
            <dd>{penalty}</dd>
          </div>
        )}
      </dl>
    </div>
  );
}
