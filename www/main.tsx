import { render } from "preact";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/enlarged.css";
import { crash, failure, startEngine } from "./engine/client.ts";
import { explainSandbox } from "./state/sandbox.ts";
import { openFirstExperiment } from "./state/startup.ts";
import { applyFrame, pace } from "./state/store.ts";
import { App } from "./views/App.tsx";
import { loadPopoverPolyfill } from "./views/controls/Floating.tsx";
import { allowTranslation } from "./views/translation.ts";

async function start(root: HTMLElement): Promise<void> {
  await loadPopoverPolyfill().catch(crash);
  allowTranslation(() => render(<App />, root));
  explainSandbox();
  if (!failure.value) await startEngine({ prepare: openFirstExperiment, pace, applyFrame });
}

// index.html removes this element where the page cannot run.
const root = document.getElementById("app");
if (root) void start(root);
