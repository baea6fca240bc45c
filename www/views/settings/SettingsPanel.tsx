import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { plural, whole } from "../../format.ts";
import { known, settings, setup } from "../../state/store.ts";
import { hiddenParts, type Part, shows } from "../../state/visibility.ts";
import { Disclosure } from "../controls/Disclosure.tsx";
import { DataPicker } from "./DataPicker.tsx";
import { DataSettings, NewData } from "./DataSettings.tsx";
import { commonActivation, NetworkSettings } from "./NetworkSettings.tsx";
import { TrainingSettings } from "./TrainingSettings.tsx";
import "./settings.css";

const DATA: Part[] = ["classes", "noise", "points", "train_share", "wrong_labels"];
const NETWORK: Part[] = ["layers", "activation", "features", "init", "loss", "bias"];
const TRAINING: Part[] = ["optimizer", "batch_size", "penalties", "dropout", "stop_epoch"];
/** With this few controls on show, there is no need to fold them away. */
const FEW = 6;

function labelOf<T>(choices: Choice<T>[], value: T | undefined): string {
  return choices.find((choice) => choice.value === value)?.label ?? "mixed";
}

export function SettingsPanel() {
  const { hidden, optimizer } = settings.value;
  const { activations, optimizers } = known.value;
  const { batch_size, train_points, schema } = setup.value;
  const open =
    [...DATA, ...NETWORK, ...TRAINING].filter((part) => !hiddenParts.value.has(part)).length <= FEW;
  const layers = `${plural(hidden.length, "hidden layer")}, ${labelOf(activations, commonActivation(settings.value))}`;
  const batch = batch_size < train_points ? `batches of ${whole(batch_size)}` : "full batch";
  return (
    <div class="settings">
      {shows("dataset", "own_data", "new_data", ...DATA) && (
        <section aria-label="Data">
          <div class="section-head">
            <h2>Data</h2>
            <span class="section-value">{schema.name}</span>
            <NewData />
          </div>
          {shows("dataset", "own_data") && <DataPicker />}
          {shows(...DATA) && (
            <Disclosure summary="Classes, noise and more" open={open}>
              <DataSettings />
            </Disclosure>
          )}
        </section>
      )}
      {shows(...NETWORK) && (
        <section aria-label="Network settings">
          <h2>Network</h2>
          <Disclosure summary={hidden.length > 0 ? layers : "No hidden layer"} open={open}>
            <NetworkSettings />
          </Disclosure>
        </section>
      )}
      {shows(...TRAINING) && (
        <section aria-label="Training settings">
          <h2>Training</h2>
          <Disclosure summary={`${labelOf(optimizers, optimizer.kind)}, ${batch}`} open={open}>
            <TrainingSettings />
          </Disclosure>
        </section>
      )}
    </div>
  );
}
