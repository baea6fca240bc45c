// The worked step for images: one cell of a convolution, its pool, and their gradients.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { LayerPictures, WorkedCell } from "../../../../pkg/lean/spiral_lab.js";
import { addConvolution } from "../../../state/image-actions.ts";
import { chosenImage } from "../../../state/images.ts";
import { setup } from "../../../state/store.ts";
import { shows } from "../../../state/visibility.ts";
import { Button } from "../../controls/Button.tsx";
import { isPool, kindOf } from "../../network/names.ts";
import { StageNavigator } from "../../worked-step/StageNavigator.tsx";
import { CELL_STAGES } from "./cell-stages.tsx";
import { type CellPlace, cellName, chosenCell, rowAndColumn, useCell, usePictures } from "./cells.ts";
import { CellPicker, IndexSelect, InputImage, mapCount, Tile, upTo } from "./pictures.tsx";

const CHOOSING = { id: "cell", title: "Choose a cell", View: undefined };

function NoConvolution() {
  return (
    <section class="worked-stage">
      <p>
        For images, this tab follows one cell of a convolution and its pool. This network has no convolution.
      </p>
      {shows("layers") && (
        <div>
          <Button
            about="Put filters and pools before the dense layers, and restart."
            onClick={addConvolution}
          >
            Use convolution
          </Button>
        </div>
      )}
    </section>
  );
}

/** The cell of the next layer's pool that `conv` goes into. */
function poolPlace(conv?: WorkedCell, pool?: LayerPictures): CellPlace | null {
  if (!conv || !pool || !isPool(conv.layer + 1)) return null;
  const { kernel, output } = pool.geometry;
  const [row, column] = rowAndColumn(conv.cell, conv.geometry).map((at) => Math.floor(at / kernel));
  const isInBlock = row < output[1] && column < output[2];
  return isInBlock ? { layer: conv.layer + 1, map: conv.map, cell: row * output[2] + column } : null;
}

function Cell({ convolutions }: { convolutions: number[] }) {
  const chosen = chosenCell.value;
  const place = chosen && convolutions.includes(chosen.layer) ? chosen : { layer: convolutions[0], map: 0 };
  const weight = useSignal<number | undefined>(undefined);
  const label = useSignal<number | undefined>(undefined);
  // The class that was chosen for one drawing says nothing about the next.
  useEffect(() => {
    label.value = undefined;
  }, [chosenImage.value]);
  const layers = usePictures();
  const layer = layers?.[place.layer];
  const conv = useCell(place, weight.value, label.value);
  const inPool = poolPlace(conv, layers?.[place.layer + 1]);
  const pool = useCell(inPool, undefined, conv?.label);
  const stages = [CHOOSING, ...CELL_STAGES.filter(({ isOfPool }) => !isOfPool || isPool(place.layer + 1))];
  const choose = (next: CellPlace) => {
    chosenCell.value = next;
  };
  const onWeight = (at: number) => {
    weight.value = at;
  };

  const view = ({ View }: (typeof stages)[number]) => {
    if (!conv || !layer || conv.weights.length === 0) return null;
    if (View) return !inPool || pool ? <View {...{ conv, pool, onWeight }} /> : null;
    const { classes } = setup.value.schema.target;
    return (
      <>
        <p>The filter slides over its input and makes a map. Choose a cell of the map to follow.</p>
        <div class="choosers">
          <IndexSelect
            label="In"
            about="The convolution to follow."
            indexes={convolutions}
            value={place.layer}
            name={(index) => `layer ${index + 1}`}
            onChange={(index) => choose({ layer: index, map: 0 })}
          />
          <IndexSelect
            label="Filter"
            about="The filter whose numbers are written out."
            indexes={upTo(mapCount(layer))}
            value={conv.map}
            name={(map) => String(map + 1)}
            onChange={(map) => choose({ layer: place.layer, map })}
          />
          {!chosenImage.value?.known && (
            <IndexSelect
              label="True class"
              about="The loss needs to know what your image shows."
              indexes={upTo(classes.length)}
              value={conv.label}
              name={(index) => classes[index]}
              onChange={(index) => {
                label.value = index;
              }}
            />
          )}
        </div>
        <div class="cell-choice note">
          <figure>
            <InputImage cell={conv} />
            <figcaption>Image</figcaption>
          </figure>
          <figure>
            <Tile layer={layer} of="weights" index={conv.map} />
            <figcaption>Filter</figcaption>
          </figure>
          <figure>
            <CellPicker
              layer={layer}
              worked={conv}
              cell={place.cell}
              onPick={(cell) => choose({ ...place, cell })}
            />
            <figcaption>Map</figcaption>
          </figure>
        </div>
      </>
    );
  };
  const subject = conv && (
    <span class="note">
      Filter {conv.map + 1}, {cellName(conv)}
    </span>
  );
  return (
    <StageNavigator stages={stages} subject={subject}>
      {view}
    </StageNavigator>
  );
}

export function ImageWorkedStep() {
  const convolutions = upTo(setup.value.settings.hidden.length).filter((index) => kindOf(index) === "conv");
  return convolutions.length > 0 ? <Cell convolutions={convolutions} /> : <NoConvolution />;
}
