import { effect } from "@preact/signals";
import { render } from "preact";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/enlarged.css";
import { crash, failure, isIdle, startEngine } from "./engine/client.ts";
import { explainSandbox } from "./state/sandbox.ts";
import { openFirstExperiment } from "./state/startup.ts";
import { applyFrame, pace, ready } from "./state/store.ts";
import { App } from "./views/App.tsx";
import { loadPopoverPolyfill } from "./views/controls/Floating.tsx";
import { isFetchingView } from "./views/lazy.tsx";
import { allowTranslation } from "./views/translation.ts";

async function start(root: HTMLElement): Promise<void> {
  await loadPopoverPolyfill().catch(crash);
  allowTranslation(() => render(<App />, root));
  explainSandbox();
  // For scripts that work the page. `aria-busy` would silence screen readers during training.
  effect(() => void root.toggleAttribute("data-idle", ready.value && isIdle.value && !isFetchingView.value));
  if (!failure.value) await startEngine({ prepare: openFirstExperiment, pace, applyFrame });
}

// index.html removes this element where the page cannot run.
const root = document.getElementById("app");
if (root) void start(root);
