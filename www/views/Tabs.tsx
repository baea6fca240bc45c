import type { ComponentType } from "preact";
import { choose } from "../state/actions.ts";
import { type TabId, tab } from "../state/display.ts";
import { exportAs } from "../state/exports.ts";
import { hasImages } from "../state/images.ts";
import { isEnlarged, toggleEnlarged } from "../state/layout.ts";
import { hasScoresTab } from "../state/scoring.ts";
import { type Part, shows } from "../state/visibility.ts";
import { Button } from "./controls/Button.tsx";
import { tip } from "./controls/Tooltip.tsx";
import { TAB_PICTURE } from "./export/pictures.ts";
import { lazy } from "./lazy.tsx";
import { NetworkTab } from "./network/NetworkTab.tsx";
import "./tabs.css";

const ImageNetworkTab = lazy(
  async () => (await import("./images/layers/ImageNetworkTab.tsx")).ImageNetworkTab,
);

const TABS: { id: TabId; part: Part; label: string; about: string; View: ComponentType }[] = [
  {
    id: "network",
    part: "tab_network",
    label: "Network",
    about: "See what every neuron computes, and change any of it.",
    View: () => (hasImages.value ? <ImageNetworkTab /> : <NetworkTab />),
  },
  {
    id: "worked-step",
    part: "tab_worked_step",
    label: "Worked step",
    about: "Follow one update, number by number.",
    View: lazy(async () => (await import("./worked-step/WorkedStepTab.tsx")).WorkedStepTab),
  },
  {
    id: "inside",
    part: "tab_inside",
    label: "Inside",
    about: "Watch the layers untangle the data, and see the landscape that training descends.",
    View: lazy(async () => (await import("./inside/InsideTab.tsx")).InsideTab),
  },
  {
    id: "sweep",
    part: "tab_sweep",
    label: "Sweep",
    about: "Train many networks at once and compare them.",
    View: lazy(async () => (await import("./sweep/SweepTab.tsx")).SweepTab),
  },
  {
    id: "scores",
    part: "tab_scores",
    label: "Scores",
    about: "See what the network gets wrong, and which inputs it relies on.",
    View: lazy(async () => (await import("./scores/ScoresTab.tsx")).ScoresTab),
  },
];

async function showTab(id: TabId): Promise<void> {
  await choose(tab, id);
  // Where the tabs are at the foot of the window, their new content would be out of sight.
  requestAnimationFrame(() => document.querySelector(".tabs")?.scrollIntoView({ block: "nearest" }));
}

function TabTools() {
  return (
    <div class="tab-tools">
      {isEnlarged.value && shows("files") && (
        <Button
          look="quiet"
          icon="save"
          about="Save this view as a PNG file."
          onClick={() => exportAs(TAB_PICTURE)}
        >
          Save picture
        </Button>
      )}
      <Button
        key="size"
        look="quiet"
        icon={isEnlarged.value ? "shrink" : "enlarge"}
        label={isEnlarged.value ? "Back to the whole lab" : "Enlarge this tab"}
        about={
          isEnlarged.value
            ? "Show the whole lab again. Escape does the same."
            : "Fill the window with this tab, in large type."
        }
        onClick={toggleEnlarged}
      />
    </div>
  );
}

/** Only the chosen tab exists, so the others cost nothing. */
export function Tabs() {
  const tabs = TABS.filter(({ part }) => (part === "tab_scores" ? hasScoresTab.value : shows(part)));
  const chosen = tabs.find(({ id }) => id === tab.value) ?? tabs[0];
  if (!chosen) return null;

  const onKeyDown = (event: KeyboardEvent) => {
    const at = tabs.indexOf(chosen);
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const next = event.key in moves ? tabs.at(moves[event.key] % tabs.length) : undefined;
    if (!next) return;
    event.preventDefault();
    showTab(next.id);
    document.getElementById(`tab-${next.id}`)?.focus();
  };

  return (
    <section class="tabs" aria-label="A closer look">
      <div class="tab-bar">
        <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
          {tabs.map(({ id, label, about }) => (
            <button
              key={id}
              id={`tab-${id}`}
              type="button"
              role="tab"
              aria-selected={id === chosen.id}
              aria-controls="tab-panel"
              tabIndex={id === chosen.id ? 0 : -1}
              onClick={() => showTab(id)}
              {...tip(about)}
            >
              {label}
            </button>
          ))}
        </div>
        {/* The first screen stays without it. There, the Show menu enlarges the tab. */}
        {(chosen.id !== "network" || isEnlarged.value) && <TabTools />}
      </div>
      <div
        key={chosen.id}
        id="tab-panel"
        class={`tab-panel ${chosen.id}-panel`}
        role="tabpanel"
        aria-labelledby={`tab-${chosen.id}`}
      >
        <chosen.View />
      </div>
    </section>
  );
}
