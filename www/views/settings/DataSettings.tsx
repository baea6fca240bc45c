import type { Settings } from "../../engine/protocol.ts";
import { whole } from "../../format.ts";
import { change } from "../../state/actions.ts";
import { isPlayground, known, rangeOf, settings, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Slider } from "../controls/Slider.tsx";
import { linearScale, logScale } from "../controls/scale.ts";
import { SettingSlider } from "./SettingSlider.tsx";
import { SplitSizes } from "./SplitSizes.tsx";
import { divide, totalOf } from "./split.ts";

function Noise({ usual }: { usual: number }) {
  const about = "How far the points lie from the clean pattern.";
  if (!isPlayground.value)
    return <SettingSlider path="data.noise" label="Noise" about={about} step={0.01} fallback={usual} />;

  // Playground counts hundredths, and its slider ends at 50.
  const range = { ...rangeOf("data.noise"), max: 100 * rangeOf("data.noise").max };
  const set = (hundredths: number) =>
    change(`Noise ${hundredths}`, (next) => Object.assign(next.data, { noise: hundredths / 100 }), {
      control: "data.noise",
    });
  return (
    <Slider
      label="Noise"
      about={`${about} The scale is Playground's, from 0 to 50.`}
      value={Number((100 * (settings.value.data.noise ?? usual)).toFixed(6))}
      range={range}
      scale={linearScale({ ...range, max: 50 }, 5)}
      onChange={set}
    />
  );
}

/** Validation leaves at least 5% of the points for training. */
const mostValidation = (trainShare: number) => Math.floor(20 * trainShare - 1 + 1e-9) / 20;

export function DataSettings() {
  const { data } = settings.value;
  const { max_points, data_traits } = known.value;
  const traits = data_traits[data.kind];
  const isGenerated = data.kind !== "drawn" && data.kind !== "table";
  const groups = (data.classes ?? traits.classes) || 1;
  const { train_points, validation_points, test_points } = setup.value;

  // The engine counts training points per class; people think of all the points.
  const total = data.playground_seed
    ? train_points + validation_points + test_points
    : totalOf(data.points ?? traits.points, data.train_share) * groups;
  const divided = (share: number) => divide(total / groups, share, rangeOf("data.train_share"));
  const totalRange = { min: 10, max: max_points, whole: true };
  const setTotal = (next: Settings, all: number, classes = groups) => {
    const perClass = Math.floor(Math.min(all, max_points) / classes);
    next.data.points = Math.max(1, Math.round(perClass * data.train_share));
  };

  return (
    <>
      {isGenerated && traits.max_classes > 2 && shows("classes") && (
        <SettingSlider
          path="data.classes"
          label="Classes"
          about="How many kinds of point the network has to separate."
          step={1}
          fallback={traits.classes}
          range={{ max: traits.max_classes }}
          also={(next, classes) => setTotal(next, (total / groups) * classes, classes)}
        />
      )}
      {isGenerated && shows("noise") && <Noise usual={traits.noise} />}
      {data.kind === "even_spiral" && shows("dataset") && (
        <SettingSlider path="data.turns" label="Turns" about="How often each arm winds around." step={0.25} />
      )}
      {isGenerated && shows("points") && (
        <Slider
          label="Points"
          about="How many points there are in all. With few, a network can memorize instead of learn."
          value={total}
          range={totalRange}
          scale={logScale(totalRange)}
          onChange={(all) => {
            const resize = (next: Settings) => {
              setTotal(next, all);
              next.data.playground_seed = null;
            };
            return change(`Points ${whole(all)}`, resize, { control: "points" });
          }}
        />
      )}
      {data.kind !== "drawn" && shows("train_share") && (
        <SettingSlider
          percent
          path="data.train_share"
          label="Used for training"
          about="The network learns from these points. The rest are kept to test it."
          step={0.05}
          snap={isGenerated && !data.playground_seed ? (share) => divided(share).share : undefined}
          also={(next, share) => {
            next.data.validation_share = Math.min(data.validation_share, mostValidation(share));
            if (isGenerated) next.data.points = divided(share).points;
          }}
        />
      )}
      {shows("train_share") && (
        <SettingSlider
          percent
          path="data.validation_share"
          label="Held out for validation"
          about="This share of all points is taken out of the training share, to choose settings and when to stop."
          step={0.05}
          snap={(share) => Math.min(share, mostValidation(data.train_share))}
        />
      )}
      <SplitSizes />
      {isGenerated && traits.classes > 0 && shows("wrong_labels") && (
        <SettingSlider
          percent
          path="data.wrong_labels"
          label="Wrong labels"
          about="The share of points given the wrong class on purpose, as happens in real data."
          step={0.01}
        />
      )}
    </>
  );
}
