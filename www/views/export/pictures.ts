// The exports that are pictures. Their code is fetched when one is asked for.

import type { Format } from "../../state/exports.ts";
import { fetchCode } from "../../state/fetch-code.ts";

export const PICTURE: Format = {
  label: "Picture (PNG)",
  detail: "With its settings and scores as a caption",
  ending: ".png",
  type: "image/png",
  make: async (saved) => (await fetchCode(() => import("./figure.ts"))).figure(saved),
};

const pictureOf = (selector: string) => async () =>
  (await fetchCode(() => import("./view-picture.ts"))).viewPicture(selector);

export const TAB_PICTURE: Format = {
  label: "This tab (PNG)",
  detail: "The open tab, such as Network or Sweep",
  ending: "-tab.png",
  type: "image/png",
  make: pictureOf(".tab-panel"),
};

export const RESULTS_PICTURE: Format = {
  label: "Results (PNG)",
  detail: "With the curves or the confusion matrix",
  ending: "-results.png",
  type: "image/png",
  make: pictureOf(".results"),
};
