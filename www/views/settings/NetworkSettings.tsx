import type { Activation, Choice, Feature } from "../../../pkg/lean/spiral_lab.js";
import type { Settings } from "../../engine/protocol.ts";
import { change, setDepth, toggleFeature } from "../../state/actions.ts";
import { commonActivation, denseLayers, known, rangeOf, settings, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Disclosure } from "../controls/Disclosure.tsx";
import { Select } from "../controls/Select.tsx";
import { Slider } from "../controls/Slider.tsx";
import { linearScale } from "../controls/scale.ts";
import { SettingSlider } from "./SettingSlider.tsx";

export function hiddenActivations(): Choice<Activation>[] {
  return known.value.activations.filter(({ value }) => value !== "softmax");
}

function Inputs() {
  const about = (feature: Feature) => known.value.features.find(({ value }) => value === feature)?.about;
  return (
    <fieldset class="chips">
      <legend>Inputs</legend>
      {setup.value.features.map(([feature, name]) => (
        <Button
          key={feature}
          about={about(feature)}
          pressed={settings.value.features.includes(feature)}
          onClick={() => toggleFeature(feature, name)}
        >
          {name}
        </Button>
      ))}
    </fieldset>
  );
}

function StartingWeights() {
  const { init } = settings.value;
  const restartWith = (label: string, part: Partial<Settings["init"]>) =>
    change(label, (next) => Object.assign(next.init, part), { restart: true });
  return (
    <>
      <Select
        label="Starting weights"
        value={init.kind}
        choices={known.value.inits}
        onChange={({ value, label }) => restartWith(`Starting weights: ${label}`, { kind: value })}
      />
      {(init.kind === "normal" || init.kind === "uniform") && (
        <SettingSlider
          restart
          path="init.scale"
          label="Scale"
          about="How large the starting weights are."
          least={0.001}
        />
      )}
      <SettingSlider
        restart
        path="init.bias"
        label="Starting bias"
        about="What every bias starts at. A little above 0 keeps ReLU neurons active."
        step={0.1}
      />
      <Button
        look="link"
        about="The starting weights of many first tutorials: small random numbers from a normal distribution."
        onClick={() => restartWith("Starting weights: 0.1 × randn", { kind: "normal", scale: 0.1 })}
      >
        Use the classic 0.1 × randn
      </Button>
    </>
  );
}

function LossAndOutput() {
  const { task } = setup.value;
  const { losses, activations, output_activations } = known.value;
  const outputs = output_activations[task.loss].flatMap((name) =>
    activations.filter(({ value }) => value === name),
  );
  return (
    <>
      <Select
        label="Loss"
        value={task.loss}
        choices={losses.filter(({ value }) => task.classes > 0 || value === "half_squared_error")}
        onChange={({ value, label }) =>
          change(label, (next) => {
            next.loss = value;
            next.output.activation = null;
          })
        }
      />
      {outputs.length > 1 && (
        <Select
          label="Output"
          about="The activation of the last layer, which limits what the network can answer."
          value={task.activation}
          choices={outputs}
          onChange={({ value, label }) =>
            change(`${label} output`, (next) => Object.assign(next.output, { activation: value }))
          }
        />
      )}
    </>
  );
}

export function NetworkSettings() {
  const { hidden, bias, playground } = settings.value;
  const depth = denseLayers.value.length;
  const depths = { ...rangeOf("hidden"), max: rangeOf("hidden").max - (hidden.length - depth) };
  return (
    <>
      {shows("layers") && (
        <Slider
          label={depth < hidden.length ? "Dense layers" : "Hidden layers"}
          about="How many layers lie between the inputs and the outputs. Each builds on what the one before has found."
          value={depth}
          range={depths}
          scale={linearScale(depths, 1)}
          onChange={setDepth}
        />
      )}
      {(hidden.length > 0 || playground) && shows("activation") && (
        <Select
          label="Activation"
          value={hidden.length > 0 ? commonActivation.value : playground?.activation}
          choices={hiddenActivations()}
          common={4}
          onChange={({ value, label }) =>
            change(label, (next) => {
              for (const layer of next.hidden) layer.activation = value;
              if (next.playground) next.playground.activation = value;
            })
          }
        />
      )}
      {setup.value.features.length > 0 && shows("features") && <Inputs />}
      {shows("init", "loss", "bias") && (
        <Disclosure summary="More" flat={!shows("layers", "activation", "features")}>
          {shows("init") && <StartingWeights />}
          {shows("loss") && <LossAndOutput />}
          {shows("bias") && (
            <Select
              label="Biases"
              value={bias}
              choices={known.value.bias_rules}
              onChange={({ value, label }) =>
                change(`Biases: ${label}`, (next) => Object.assign(next, { bias: value }))
              }
            />
          )}
        </Disclosure>
      )}
    </>
  );
}
