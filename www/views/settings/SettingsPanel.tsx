import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { plural, whole } from "../../format.ts";
import { newData } from "../../state/actions.ts";
import { commonActivation, isPlayground, known, settings, setup } from "../../state/store.ts";
import { type Part, shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Disclosure } from "../controls/Disclosure.tsx";
import { lazy } from "../lazy.tsx";
import { DataPicker } from "./DataPicker.tsx";
import { Penalties } from "./Penalties.tsx";
import "./settings.css";

const DataSettings = lazy(async () => (await import("./DataSettings.tsx")).DataSettings);
const ImageSettings = lazy(async () => (await import("../images/ImageSettings.tsx")).ImageSettings);
const NetworkSettings = lazy(async () => (await import("./NetworkSettings.tsx")).NetworkSettings);
const TrainingSettings = lazy(async () => (await import("./TrainingSettings.tsx")).TrainingSettings);

const DATA: Part[] = ["classes", "noise", "points", "train_share", "wrong_labels"];
const NETWORK: Part[] = ["layers", "activation", "features", "init", "loss", "bias"];
const TRAINING: Part[] = ["optimizer", "batch_size", "penalties", "dropout", "stop_epoch"];
/** With this few controls on show, there is no need to fold them away. */
const FEW = 6;

function labelOf<T>(choices: Choice<T>[], value: T | undefined): string {
  return choices.find((choice) => choice.value === value)?.label ?? "mixed";
}

function NewData() {
  const { kind } = settings.value.data;
  if (kind === "drawn" || kind === "images" || !shows("new_data")) return null;
  const about =
    kind === "table"
      ? "Choose again, at random, which rows are for training."
      : "Make new points from the same pattern.";
  return (
    <Button look="link" about={about} onClick={newData}>
      {kind === "table" ? "New split" : "New data"}
    </Button>
  );
}

export function SettingsPanel() {
  const { hidden, optimizer } = settings.value;
  const { activations, optimizers } = known.value;
  const { batch_size, train_points, schema, images } = setup.value;
  const flat = [...DATA, ...NETWORK, ...TRAINING].filter((part) => shows(part)).length <= FEW;
  const layers = `${plural(hidden.length, "hidden layer")}, ${labelOf(activations, commonActivation.value)}`;
  const batch = batch_size < train_points ? `batches of ${whole(batch_size)}` : "full batch";
  return (
    <div class="settings">
      {isPlayground.value && shows("penalties") && (
        <section class="regularization" aria-label="Regularization">
          <h2>Regularization</h2>
          <Penalties />
        </section>
      )}
      {shows("dataset", "own_data", "new_data", ...DATA) && (
        <section aria-label="Data">
          <div class="section-head">
            <h2>Data</h2>
            <span class="section-value">{schema.name}</span>
            <NewData />
          </div>
          {shows("dataset", "own_data") && <DataPicker />}
          {shows(...DATA) && (
            <Disclosure
              summary={images ? "Number of images and more" : "Classes, noise and more"}
              flat={flat}
            >
              {images ? <ImageSettings set={images} /> : <DataSettings />}
            </Disclosure>
          )}
        </section>
      )}
      {shows(...NETWORK) && (
        <section aria-label="Network settings">
          <h2>Network</h2>
          <Disclosure summary={hidden.length > 0 ? layers : "No hidden layer"} flat={flat}>
            <NetworkSettings />
          </Disclosure>
        </section>
      )}
      {shows(...TRAINING) && (
        <section aria-label="Training settings">
          <h2>Training</h2>
          <Disclosure summary={`${labelOf(optimizers, optimizer.kind)}, ${batch}`} flat={flat}>
            <TrainingSettings />
          </Disclosure>
        </section>
      )}
    </div>
  );
}
