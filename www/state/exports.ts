// Save and the exports. Each is made from a saved copy of the run, away from the training worker.

import { download } from "../download.ts";
import { call } from "../engine/client.ts";
import { callFull } from "../engine/full.ts";
import { pause } from "./actions.ts";
import { EXTENSION } from "./files.ts";
import { complain, notice, notify } from "./notices.ts";
import { threshold } from "./scoring.ts";
import { playing, running, setup } from "./store.ts";

/** An export that takes longer than this says that it is under way. */
const PATIENCE_MS = 600;

export interface Format {
  label: string;
  detail: string;
  /** How the file's name ends. */
  ending: string;
  type: string;
  make(saved: Uint8Array): Promise<Blob | Uint8Array | string>;
}

export const FORMATS: Format[] = [
  {
    label: "Python script (NumPy)",
    detail: "This network in plain code, with its data and a training loop",
    ending: ".py",
    type: "text/x-python",
    make: (saved) => callFull("export_numpy", saved, threshold.value),
  },
  {
    label: "Notebook (PyTorch)",
    detail: "This network and its data, for Jupyter or Colab",
    ending: "-pytorch.ipynb",
    type: "application/x-ipynb+json",
    make: (saved) => callFull("export_pytorch", saved, threshold.value),
  },
  {
    label: "Notebook (Keras)",
    detail: "The same, written with Keras",
    ending: "-keras.ipynb",
    type: "application/x-ipynb+json",
    make: (saved) => callFull("export_keras", saved, threshold.value),
  },
  {
    label: "Model (ONNX)",
    detail: "For other programs to predict with",
    ending: ".onnx",
    type: "application/octet-stream",
    make: (saved) => callFull("export_onnx", saved, threshold.value),
  },
  {
    label: "History (CSV)",
    detail: "The curves as numbers",
    ending: "-history.csv",
    type: "text/csv",
    make: (saved) => callFull("export_history", saved),
  },
  {
    label: "Predictions (CSV)",
    detail: "Every point, with the network's answer",
    ending: "-predictions.csv",
    type: "text/csv",
    make: (saved) => callFull("export_predictions", saved, threshold.value),
  },
];

/** Pauses the run and copies it. `stem` names the copy, such as "spiral-step-1200". */
export async function pauseAndCopy(): Promise<{ saved: Uint8Array; stem: string }> {
  pause();
  const [saved, { step }] = await Promise.all([call("save"), call("status")]);
  const title = setup.value.schema.name.toLowerCase().replace(/\.[a-z]+$/, "");
  const words = title.match(/[\p{L}\p{N}]+/gu) ?? [];
  return { saved, stem: [...words.slice(0, 8), "step", step].join("-") };
}

export async function saveFile(): Promise<void> {
  const wasPlaying = playing.value;
  try {
    const { saved, stem } = await pauseAndCopy();
    download(stem + EXTENSION, saved, "application/octet-stream");
  } catch (error) {
    complain(error);
  }
  playing.value ||= wasPlaying;
}

/** A name that Python can import. Python reads the name in an `import` statement in the form NFKC. */
function moduleName(stem: string): string {
  const name = stem.normalize("NFKC").replace(/\P{XID_Continue}/gu, "_");
  return /^\p{XID_Start}/u.test(name) ? name : `network_${name}`;
}

/** The run stays paused, so that a picture and a script handed in together are of one network. */
export async function exportAs({ label, ending, type, make }: Format): Promise<void> {
  const wasRunning = running.value;
  const waiting = `Preparing ${label}…`;
  const timer = setTimeout(() => notify(waiting), PATIENCE_MS);
  try {
    const { saved, stem } = await pauseAndCopy();
    const contents = await make(saved);
    if (wasRunning) notify("The run is paused, so that any other export is of the same network.");
    else if (notice.value?.text === waiting) notice.value = null;
    download((ending === ".py" ? moduleName(stem) : stem) + ending, contents, type);
  } catch (error) {
    complain(error);
  } finally {
    clearTimeout(timer);
  }
}
