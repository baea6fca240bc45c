// Exports. Each is made from a saved copy of the run, away from the training, which goes on.

import { download } from "../download.ts";
import { call } from "../engine/client.ts";
import { tool } from "../engine/toolbox.ts";
import { fileStem } from "./files.ts";
import { complain, notice, notify } from "./notices.ts";
import { running } from "./store.ts";

/** An export that takes longer than this says that it is under way. */
const PATIENCE_MS = 600;

interface Format {
  label: string;
  detail: string;
  /** How the file's name ends. */
  ending: string;
  type: string;
  make(saved: Uint8Array): Promise<Blob | Uint8Array | string>;
}

export const FORMATS: Format[] = [
  {
    label: "Picture (PNG)",
    detail: "With its settings and scores as a caption",
    ending: ".png",
    type: "image/png",
    make: async (saved) => (await import("../views/export/figure.ts")).figure(saved),
  },
  {
    label: "Python script (NumPy)",
    detail: "This network from scratch, with its data, ready to train on",
    ending: ".py",
    type: "text/x-python",
    make: (saved) => tool("export_numpy", saved),
  },
  {
    label: "Model (ONNX)",
    detail: "For other programs to predict with",
    ending: ".onnx",
    type: "application/octet-stream",
    make: (saved) => tool("export_onnx", saved),
  },
  {
    label: "History (CSV)",
    detail: "The curves as numbers",
    ending: "-history.csv",
    type: "text/csv",
    make: (saved) => tool("export_history", saved),
  },
  {
    label: "Predictions (CSV)",
    detail: "Every point, with the network's answer",
    ending: "-predictions.csv",
    type: "text/csv",
    make: (saved) => tool("export_predictions", saved),
  },
];

export async function exportAs({ ending, type, make }: Format): Promise<void> {
  // While training goes on, the step on show is not quite the one exported.
  const stem = running.value ? fileStem().replace(/-step-\d+$/, "") : fileStem();
  // Python cannot import a name with hyphens.
  const name = (ending === ".py" ? stem.replaceAll("-", "_") : stem) + ending;
  const waiting = `Preparing ${name}…`;
  const timer = setTimeout(() => notify(waiting), PATIENCE_MS);
  try {
    download(name, await make(await call("save")), type);
    if (notice.value?.text === waiting) notice.value = null;
  } catch (error) {
    complain(error);
  } finally {
    clearTimeout(timer);
  }
}
