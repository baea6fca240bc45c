import type { ImageSetInfo } from "../../../pkg/lean/spiral_lab.js";
import { available } from "../../engine/images/built-in.ts";
import { shows } from "../../state/visibility.ts";
import { SettingSlider } from "../settings/SettingSlider.tsx";
import { SplitSizes } from "../settings/SplitSizes.tsx";
import { Credit } from "./credits.tsx";

/** The data's settings, for images. */
export function ImageSettings({ set }: { set: ImageSetInfo }) {
  const all = set.name ? available(set.name).train : set.train;
  return (
    <>
      {shows("points") && (
        <SettingSlider
          path="data.points"
          label="Training images"
          about="How many images the network learns from. With few, it can memorize them instead."
          fallback={all}
          range={{ min: Math.min(10, all - 1), max: all }}
        />
      )}
      {shows("train_share") && (
        <SettingSlider
          percent
          path="data.validation_share"
          label="Held out for validation"
          about="This share of the training images is used to choose settings and when to stop, and not to learn from."
          step={0.05}
          range={{ max: 0.4 }}
        />
      )}
      <SplitSizes />
      {shows("noise") && (
        <SettingSlider
          path="data.shift"
          label="Random shift"
          about="Each time a training image is used, it is moved by up to this many pixels in any direction."
          step={1}
        />
      )}
      {set.name && (
        <p class="note">
          <Credit name={set.name} />
        </p>
      )}
    </>
  );
}
