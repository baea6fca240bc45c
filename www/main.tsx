import { render } from "preact";
import "./styles/base.css";
import "./styles/layout.css";
import { startEngine } from "./engine/client.ts";
import { openFirstExperiment } from "./state/startup.ts";
import { applyFrame, pace } from "./state/store.ts";
import { App } from "./views/App.tsx";

const root = document.getElementById("app");
if (root) render(<App />, root);
void startEngine({ prepare: openFirstExperiment, pace, applyFrame });
