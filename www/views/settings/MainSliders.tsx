import { setHiddenSize } from "../../state/actions.ts";
import { hasImages } from "../../state/images.ts";
import { denseLayers, rangeOf, restartOnChange } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Slider } from "../controls/Slider.tsx";
import { bound, Switch } from "../controls/Switch.tsx";
import { logScale } from "../controls/scale.ts";
import { SettingSlider } from "./SettingSlider.tsx";

export function MainSliders() {
  if (!shows("hidden_size", "learning_rate", "restart")) return null;
  const sizes = denseLayers.value.map((layer) => layer.size);
  const smallest = Math.min(...sizes);
  const largest = Math.max(0, ...sizes);
  const range = rangeOf("hidden.size");
  return (
    <section class="main-sliders stack" aria-label="Main settings">
      {shows("hidden_size") && (
        <Slider
          prominent
          label="Hidden size"
          about={
            hasImages.value
              ? "How many neurons each dense hidden layer has. More neurons can look for more patterns."
              : "How many neurons each hidden layer has. More neurons can bend the boundary in more places."
          }
          value={largest}
          text={sizes.length === 0 ? "none" : smallest < largest ? `${smallest}–${largest}` : undefined}
          range={range}
          scale={logScale(range)}
          onChange={setHiddenSize}
        />
      )}
      {shows("learning_rate") && (
        <SettingSlider
          prominent
          path="learning_rate"
          label="Learning rate"
          about="How far each step moves the weights. If it is too low, learning is slow. If it is too high, steps go too far."
        />
      )}
      {shows("restart") && (
        <Switch
          label="Restart on change"
          about="Go back to step 0 after every change, so that settings can be compared fairly."
          {...bound(restartOnChange)}
        />
      )}
    </section>
  );
}
