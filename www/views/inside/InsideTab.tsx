import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { hasImages } from "../../state/images.ts";
import { type InsideView, insideView } from "../../state/inside.ts";
import { setup } from "../../state/store.ts";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { CreasePanel } from "./CreaseViews.tsx";
import { Landscape } from "./Landscape.tsx";
import { Signals } from "./Signals.tsx";
import { Untangling } from "./Untangling.tsx";
import "./inside.css";

const CHOICES: Choice<InsideView>[] = [
  { value: "untangling", label: "Untangling", about: "Follow the data through the layers." },
  { value: "creases", label: "Creases", about: "See where each neuron switches on." },
  {
    value: "landscape",
    label: "Landscape",
    about: "See how the loss depends on the weights, and the path that training took.",
  },
  { value: "signals", label: "Signals", about: "See how large the activations and gradients are." },
];
const VIEWS = { untangling: Untangling, creases: CreasePanel, landscape: Landscape, signals: Signals };

export function InsideTab() {
  const choices = CHOICES.filter(({ value }) => value !== "creases" || !hasImages.value);
  const chosen = choices.find(({ value }) => value === insideView.value) ?? choices[0];
  const View = VIEWS[chosen.value];
  const needsPoints = View === Landscape || View === Signals;
  return (
    <div class="inside">
      <Segmented label="Inside view" choices={choices} {...chosenIn(insideView)} value={chosen.value} />
      {needsPoints && setup.value.train_points === 0 ? (
        <p class="note">Without training points there is no loss to show.</p>
      ) : (
        <View />
      )}
    </div>
  );
}
