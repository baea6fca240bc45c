// The Network tab for images: a row of pictures for each layer.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { LayerPictures, WorkedCell } from "../../../../pkg/lean/spiral_lab.js";
import { short } from "../../../format.ts";
import { chosenImage } from "../../../state/images.ts";
import { SignedScale } from "../../controls/Swatches.tsx";
import { isOutput, isPool, kindOf, layerName, outputName } from "../../network/names.ts";
import { cellName, chosenCell, pointedCell, useCell, usePictures } from "./cells.ts";
import { AddLayer, LayerHeading } from "./LayerHeading.tsx";
import { MapDetail } from "./MapDetail.tsx";
import { cellAt, InputImage, mapCount, squareOf, Tile } from "./pictures.tsx";

interface MapsProps {
  index: number;
  layer: LayerPictures;
  /** The cell whose patch is outlined. */
  described?: WorkedCell;
}

function outlineOn(index: number, map: number, cell?: WorkedCell) {
  if (cell?.layer === index && cell.map === map) return squareOf(cell);
  // A filter takes its patch from every map of the layer before, and a pool from one.
  if (cell?.layer === index + 1 && (!isPool(cell.layer) || cell.map === map)) return cell.window;
}

/** It is one tab stop, and the arrow keys move within it. */
function Maps({ index, layer, described }: MapsProps) {
  const focused = useSignal(0);
  const count = mapCount(layer);
  const hasCells = kindOf(index) !== "dense";
  const noun = hasCells ? (isPool(index) ? "map" : "filter") : "neuron";
  const onKeyDown = (event: KeyboardEvent) => {
    const moves: Record<string, number> = {
      ArrowLeft: focused.value - 1,
      ArrowRight: focused.value + 1,
      Home: 0,
      End: count - 1,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    (event.currentTarget as Element).querySelectorAll("button")[moves[event.key]]?.focus();
  };
  return (
    <fieldset
      class={`maps ${hasCells ? "" : "neurons"}`}
      aria-label={layerName(index + 1)}
      onKeyDown={onKeyDown}
    >
      {Array.from({ length: count }, (_, map) => {
        const isOpen = chosenCell.value?.layer === index && chosenCell.value.map === map;
        return (
          <button
            key={map}
            type="button"
            aria-label={
              isOutput(index + 1) ? `Output ${outputName(map)}` : `Layer ${index + 1}, ${noun} ${map + 1}`
            }
            aria-pressed={isOpen}
            tabIndex={map === Math.min(focused.value, count - 1) ? 0 : -1}
            onFocus={() => {
              focused.value = map;
            }}
            onPointerMove={(event) => {
              const cell = hasCells && event.pointerType !== "touch" ? cellAt(event, layer) : undefined;
              pointedCell.value = cell === undefined ? null : { layer: index, map, cell };
            }}
            onPointerLeave={() => {
              pointedCell.value = null;
            }}
            onClick={(event) => {
              const cell = event.detail > 0 ? cellAt(event, layer) : undefined;
              chosenCell.value = isOpen ? null : { layer: index, map, cell };
            }}
          >
            <Tile layer={layer} of="weights" index={map} />
            <Tile layer={layer} of="maps" index={map} outline={outlineOn(index, map, described)} />
            {isOutput(index + 1) && <span dir="auto">{outputName(map)}</span>}
          </button>
        );
      })}
    </fieldset>
  );
}

/** A dense layer that does not take pixels has one number for each neuron, and nothing to open. */
function Values({ index, layer }: MapsProps) {
  return (
    <div class="maps values" role="img" aria-label={`The values of ${layerName(index + 1).toLowerCase()}`}>
      {Array.from({ length: mapCount(layer) }, (_, neuron) => (
        <span key={neuron}>
          <Tile layer={layer} of="maps" index={neuron} />
          {isOutput(index + 1) && <span dir="auto">{outputName(neuron)}</span>}
        </span>
      ))}
    </div>
  );
}

function Caption({ cell }: { cell?: WorkedCell }) {
  if (cell) {
    return (
      <p>
        Layer {cell.layer + 1}, map {cell.map + 1}, {cellName(cell)}: <b>{short(cell.value, 3)}</b>. It sees
        the outlined {cell.seen[2]} × {cell.seen[2]} pixels.
      </p>
    );
  }
  if (!chosenImage.value) return <p>Choose or draw an image to see what each layer makes of it.</p>;
  return kindOf(0) === "dense" ? (
    <p>
      Each square shows one neuron's weights, one for each pixel. The bar under it is its value for this
      image.
    </p>
  ) : (
    <p>
      Under each filter is its map of this image. Point at a map to see the patch that a cell sees. Select it
      to edit.
    </p>
  );
}

export function ImageNetworkTab() {
  const layers = usePictures();
  const open = chosenCell.value;
  const openCell = useCell(open);
  const described = useCell(pointedCell.value) ?? openCell;
  useEffect(
    () => () => {
      pointedCell.value = null;
    },
    [],
  );
  return (
    <div class="image-network">
      <div class="image-network-head note">
        <InputImage cell={described} />
        <div>
          <Caption cell={described} />
          <span
            class="legend"
            data-tip="In each row of pictures, the number farthest from 0 has the full color."
          >
            <SignedScale low="Negative" high="Positive" />
          </span>
        </div>
      </div>
      {layers?.map((layer, index) => {
        const canOpen = kindOf(index) !== "dense" || layer.weights !== undefined;
        const Row = canOpen ? Maps : Values;
        return (
          <section key={index} class="image-layer">
            <LayerHeading index={index} layer={layer} />
            <Row {...{ index, layer, described }} />
            {canOpen && open?.layer === index && open.map < mapCount(layer) && (
              <MapDetail place={open} layer={layer} worked={openCell} />
            )}
          </section>
        );
      })}
      <AddLayer />
    </div>
  );
}
