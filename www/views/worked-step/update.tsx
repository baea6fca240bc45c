// From one point's gradient to the new weight.

import type { Hold, WorkedUpdate } from "../../../pkg/lean/spiral_lab.js";
import { plural, whole } from "../../format.ts";
import { step } from "../../state/actions.ts";
import { known, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { homework } from "../../state/worked-step.ts";
import { Button } from "../controls/Button.tsx";
import { Weights } from "./Matrix.tsx";
import { Equation, Formula, factor, spellOut, times, writer } from "./math.tsx";
import { StageFrame } from "./StageFrame.tsx";
import type { StageProps } from "./stages.ts";

/** All the digits that a 32-bit weight can be trusted with. */
const exactly = writer(7);

export function Average(stage: StageProps) {
  const { worked, w, isTyped, write } = stage;
  const { update, batch_size, in_batch } = worked;
  if (!update) return null;
  const noun = isTyped ? "sample" : "point";
  const explanation =
    batch_size === 1
      ? `This batch is a single ${noun}, so its gradient is also the average.`
      : `Each of the batch's ${plural(batch_size, noun)} has its own gradient for this weight. The update uses their average.`;
  const terms = spellOut(
    update.batch,
    write,
    ({ value, index }) =>
      `${factor(write(value))}${index === worked.sample && batch_size > 1 ? `\u00a0⟦this\u00a0${noun}⟧` : ""}`,
  );
  return (
    <StageFrame stage={stage} kind="average" explanation={explanation} chooses="any">
      {!in_batch && (
        <p class="note">
          The point that you follow is not in the next batch, so this update does not use it.
        </p>
      )}
      <Equation
        name="ḡ"
        formula={`[Σ ∂L/∂${w}] / n`}
        numbers={`[${terms}] / ${whole(batch_size)}`}
        result={write(update.average)}
      />
      <Weights stage={stage} name="Average gradients" values={update.averages} />
    </StageFrame>
  );
}

type Working = Parameters<typeof Equation>[0];

/** The optimizer's own lines, and then what it takes off the weight: as a formula and in numbers. */
function optimizerWorking(
  update: WorkedUpdate,
  { isTyped, isBias, write }: StageProps,
): [Working[], string, string] {
  const { rho, beta1, beta2, epsilon, weight_decay } = setup.value.settings.optimizer;
  const momentum = isTyped ? 0 : setup.value.momentum;
  const g = write(update.gradient);
  const rate = write(update.rate);
  const [[m0, m1], [s0, s1], [mHat, sHat]] = [update.m, update.s, update.corrected].map((pair) =>
    pair.map((value) => write(value)),
  );
  const square = `${factor(g)}²`;
  const blend = (kept: number, old: string, fresh: string) =>
    `${times(exactly(kept), old)} + ${times(exactly(1 - kept), fresh)}`;
  const scaled = (top: string, squares: string) => `${times(rate, top)} / (√${squares} + ${write(epsilon)})`;

  switch (update.optimizer) {
    case "sgd":
    case "momentum": {
      if (momentum === 0) return [[], "η g", times(rate, g)];
      const numbers = `${times(exactly(momentum), m0)} + ${times(rate, g)}`;
      return [[{ name: "v", formula: "momentum × v + η g", numbers, result: m1 }], "v", factor(m1)];
    }
    case "adagrad":
    case "rmsprop": {
      const [formula, numbers] =
        update.optimizer === "adagrad"
          ? ["s + g²", `${s0} + ${square}`]
          : ["ρ s + (1 − ρ) g²", blend(rho, s0, square)];
      return [[{ name: "s", formula, numbers, result: s1 }], "η g / (√s + ε)", scaled(g, s1)];
    }
    case "adam":
    case "adamw": {
      const unbias = (moment: string, beta: number) => `${moment} / (1 − ${exactly(beta)}^{${update.age}})`;
      const lines = [
        { name: "m", formula: "β_{1} m + (1 − β_{1}) g", numbers: blend(beta1, m0, g), result: m1 },
        { name: "s", formula: "β_{2} s + (1 − β_{2}) g²", numbers: blend(beta2, s0, square), result: s1 },
        { name: "m̂", formula: "m / (1 − β_{1}^{t})", numbers: unbias(m1, beta1), result: mHat },
        { name: "ŝ", formula: "s / (1 − β_{2}^{t})", numbers: unbias(s1, beta2), result: sHat },
      ];
      const shrink = times(rate, write(weight_decay), write(update.weight[0]));
      return update.optimizer === "adamw" && !isBias
        ? [lines, "η m̂ / (√ŝ + ε) − η λ w", `${scaled(mHat, sHat)} − ${shrink}`]
        : [lines, "η m̂ / (√ŝ + ε)", scaled(mHat, sHat)];
    }
  }
}

/** What the letters in the optimizer's own lines stand for. */
function symbolsOf({ optimizer, age }: WorkedUpdate, { isBias, write }: StageProps): string {
  const { rho, beta1, beta2, epsilon, weight_decay } = setup.value.settings.optimizer;
  const guard = `ε = ${write(epsilon)} prevents division by zero.`;
  const adam = [
    "m and s are running averages of the gradient and of its square.",
    `They keep the shares β_{1} = ${exactly(beta1)} and β_{2} = ${exactly(beta2)} of their old values.`,
    `Both start at 0, which m̂ and ŝ correct for; t = ${whole(age)} counts their updates.`,
    guard,
  ].join(" ");
  const velocity = "v is the velocity: how far this weight moved in the last update.";
  return {
    sgd: velocity,
    momentum: velocity,
    adagrad: `s is the sum of all the squared gradients so far. ${guard}`,
    rmsprop: `s is the running average of the squared gradient. It keeps the share ρ = ${exactly(rho)} of its old value. ${guard}`,
    adam,
    adamw: isBias ? adam : `${adam} λ = ${write(weight_decay)} is the weight decay.`,
  }[optimizer];
}

const HOLDS: Record<Hold, string> = {
  blows_up:
    "This update would make the numbers too large, so it will not be made. Try a lower learning rate.",
  frozen_layer: "This layer is frozen, so its weights stay as they are.",
  frozen_bias: "Biases are frozen, so this one stays as it is.",
  switched_off: "This leads into or out of a neuron that is switched off, so it stays as it is.",
  at_zero:
    "The L1 penalty stops a weight at 0, and keeps it there until the gradient from the data is larger than the penalty.",
};

function takeStep(isTyped: boolean): void {
  if (isTyped) homework.value = { ...homework.value, steps: homework.value.steps + 1 };
  else void step("update");
}

export function Update(stage: StageProps) {
  const { worked, layer, w, isTyped, write } = stage;
  const { update } = worked;
  if (!update) return null;
  const [before, after] = update.weight.map((weight) => exactly(weight));
  const [lines, formula, numbers] = optimizerWorking(update, stage);
  const penalties = [
    ["λ_{1} sign(w)", update.penalties[0]] as const,
    ["λ_{2} w", update.penalties[1]] as const,
  ].filter(([, size]) => size !== 0);
  const label = known.value.optimizers.find(({ value }) => value === update.optimizer)?.label;
  const explanation = `${label} moves the weight against its ${penalties.length > 0 ? "gradient g, penalties included" : "average gradient g"}. The learning rate η sets how far.`;
  return (
    <StageFrame stage={stage} kind="update" explanation={explanation} chooses="any">
      {update.hold ? (
        <>
          <p>{HOLDS[update.hold]}</p>
          <Equation name={`new ${w}`} formula={update.hold === "at_zero" ? "0" : w} result={after} />
        </>
      ) : (
        <>
          {penalties.length > 0 && (
            <Equation
              name="g"
              formula={["ḡ", ...penalties.map(([symbol]) => symbol)].join(" + ")}
              numbers={[write(update.average), ...penalties.map(([, size]) => factor(write(size)))].join(
                " + ",
              )}
              result={write(update.gradient)}
            />
          )}
          {lines.length > 0 && (
            <div class="optimizer-state">
              {lines.map((line) => (
                <Equation key={line.name} {...line} />
              ))}
              <p class="note">
                <Formula>{symbolsOf(update, stage)}</Formula>
              </p>
            </div>
          )}
          <Equation
            name={`new ${w}`}
            formula={`${w} − ${formula}`}
            numbers={`${before} − ${numbers}`}
            result={after}
          />
        </>
      )}
      {(isTyped || shows("step")) && (
        <div class="take-step">
          <Button
            icon="step"
            about="Make this update. The new weights are then the start of the next."
            disabled={update.hold === "blows_up"}
            onClick={() => takeStep(isTyped)}
          >
            Make this update
          </Button>
          {isTyped && (
            <span>
              {worked.step === 0 ? "Before any update" : `After ${plural(worked.step, "update")}`}, the loss
              is <b>{write(worked.mean_loss)}</b>.
            </span>
          )}
        </div>
      )}
      {isTyped && worked.step > 0 && (
        <Weights
          stage={stage}
          name={`Weights after ${plural(worked.step, "update")}`}
          values={layer.weights}
        />
      )}
      <Weights
        stage={stage}
        name={`Weights that update ${whole(worked.step + 1)} will give`}
        values={update.weights}
      />
    </StageFrame>
  );
}
