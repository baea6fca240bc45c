import type { ImageSetInfo } from "../../../pkg/lean/spiral_lab.js";
import { available } from "../../engine/images/built-in.ts";
import { whole } from "../../format.ts";
import { setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { SettingSlider } from "../settings/SettingSlider.tsx";
import { Credit } from "./credits.tsx";

/** The data's settings, for images. */
export function ImageSettings({ set }: { set: ImageSetInfo }) {
  const { train_points, test_points } = setup.value;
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
      <p class="note">
        {whole(train_points)} for training, {whole(test_points)} for testing
      </p>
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
