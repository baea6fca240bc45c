// A table of pixel columns, shown as the images that it holds.

import { Segmented } from "../controls/Segmented.tsx";
import { Pixels } from "../images/Pixels.tsx";
import type { Reading } from "./reading.ts";

export function PixelRows({ reading }: { reading: Reading }) {
  const images = reading.firstImages.value;
  if (images.length === 0) return null;
  return (
    <>
      <div class="preview-target">
        <span>Each row holds the 784 pixels of an image. Use the rows</span>
        <Segmented
          label="Use the rows"
          value={reading.usesImages ? "images" : "table"}
          choices={[
            {
              value: "images",
              label: "as images",
              about: "See the images, draw your own and add convolution.",
            },
            { value: "table", label: "as a table", about: "Each pixel is a column like any other." },
          ]}
          onChange={(use) => {
            reading.prefersImages.value = use === "images";
          }}
        />
      </div>
      {reading.usesImages && (
        <div class="pixel-rows">
          {images.map((image) => (
            <figure key={image}>
              <Pixels pixels={Uint8Array.from(image.pixels)} shape={image.shape} />
              <figcaption class="clipped">{image.label}</figcaption>
            </figure>
          ))}
        </div>
      )}
    </>
  );
}
