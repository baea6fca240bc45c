import { whole } from "../../format.ts";
import { change, choose } from "../../state/actions.ts";
import { isPlayground, known, rangeOf, settings, setup, stepUnit, stopEpoch } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Disclosure } from "../controls/Disclosure.tsx";
import { NumberField } from "../controls/NumberField.tsx";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import { Switch } from "../controls/Switch.tsx";
import { logScale } from "../controls/scale.ts";
import { Penalties } from "./Penalties.tsx";
import { SettingSlider } from "./SettingSlider.tsx";

function Batches() {
  const { batch_size, shuffle } = settings.value;
  const all = Math.max(1, setup.value.train_points);
  const size = Math.min(batch_size ?? all, all);
  const resize = (value: number) =>
    change(
      `Batch size ${value < all ? whole(value) : "all"}`,
      (next) => Object.assign(next, { batch_size: value < all ? value : null }),
      { control: "batch size" },
    );
  return (
    <>
      <Slider
        label="Batch size"
        about="How many points each step learns from. Small batches are quick but noisy."
        value={size}
        text={size === all ? `all ${whole(all)}` : undefined}
        range={rangeOf("batch_size")}
        scale={logScale({ min: 1, max: all, whole: true })}
        onChange={resize}
      />
      {size < all && (
        <Switch
          label="Shuffle every epoch"
          about="Put the points in a new random order for each pass through them."
          checked={shuffle}
          onChange={(on) =>
            change(`Shuffle ${on ? "on" : "off"}`, (next) => Object.assign(next, { shuffle: on }))
          }
        />
      )}
    </>
  );
}

function OptimizerDetails() {
  const { kind } = settings.value.optimizer;
  const isAdam = kind === "adam" || kind === "adamw";
  const isPlain = kind === "sgd" || kind === "momentum";
  const memory = "How much of the running average of";
  return (
    <>
      <SettingSlider
        path="decay"
        label="Rate decay"
        about="Lowers the learning rate as the run goes on: rate ÷ (1 + decay × step)."
        least={1e-7}
      />
      {isPlain && (
        <SettingSlider
          path="optimizer.momentum"
          label="Momentum"
          about="How much of the last step's movement carries over to the next."
          step={0.01}
          fallback={setup.value.momentum}
        />
      )}
      {kind === "rmsprop" && (
        <SettingSlider
          path="optimizer.rho"
          label="ρ"
          about={`${memory} squared gradients is kept.`}
          step={0.001}
        />
      )}
      {isAdam && (
        <SettingSlider path="optimizer.beta1" label="β₁" about={`${memory} gradients is kept.`} step={0.01} />
      )}
      {isAdam && (
        <SettingSlider
          path="optimizer.beta2"
          label="β₂"
          about={`${memory} squared gradients is kept.`}
          step={0.001}
        />
      )}
      {!isPlain && (
        <SettingSlider
          path="optimizer.epsilon"
          label="Epsilon"
          about="A tiny number that prevents division by zero."
        />
      )}
      {kind === "adamw" && (
        <SettingSlider
          path="optimizer.weight_decay"
          label="Weight decay"
          about="Each step shrinks every weight by this times the learning rate."
          least={1e-4}
        />
      )}
    </>
  );
}

function StopAtEpoch() {
  return (
    <div
      class="field"
      data-tip="Train to exactly this epoch, even if the run stops improving or the tab is hidden."
    >
      <label for="stop-epoch">Stop at epoch</label>
      <NumberField
        id="stop-epoch"
        label="Stop at epoch"
        placeholder="never"
        value={stopEpoch.value}
        range={{ min: 1, max: 1e9, whole: true }}
        onChange={(epoch) => choose(stopEpoch, epoch)}
        onClear={() => choose(stopEpoch, null)}
      />
    </div>
  );
}

export function TrainingSettings() {
  // In a Playground experiment they have a section of their own.
  const hasPenalties = shows("penalties") && !isPlayground.value;
  return (
    <>
      {shows("optimizer") && (
        <Select
          label="Optimizer"
          value={settings.value.optimizer.kind}
          choices={known.value.optimizers}
          common={3}
          onChange={({ value, label }) =>
            change(label, (next) => Object.assign(next.optimizer, { kind: value, momentum: null }))
          }
        />
      )}
      {shows("batch_size") && <Batches />}
      {shows("step") && (
        <Select
          label="Step makes"
          value={stepUnit.value}
          choices={[
            { value: "update", label: "One update", about: "The Step button learns from one batch." },
            {
              value: "epoch",
              label: "One epoch",
              about: "The Step button finishes a pass through the training points.",
            },
          ]}
          onChange={({ value }) => choose(stepUnit, value)}
        />
      )}
      {shows("stop_epoch") && <StopAtEpoch />}
      {(hasPenalties || shows("dropout", "optimizer")) && (
        <Disclosure summary="More" flat={!shows("optimizer", "batch_size")}>
          {hasPenalties && <Penalties />}
          {shows("dropout") && (
            <SettingSlider
              percent
              path="dropout"
              label="Dropout"
              about="The share of hidden neurons that are left out for each training point, so that the network depends less on any one."
              step={0.05}
            />
          )}
          {shows("optimizer") && <OptimizerDetails />}
        </Disclosure>
      )}
    </>
  );
}
