// One map up close, with the numbers of its filter to edit.

import { useEffect, useRef } from "preact/hooks";
import type { LayerPictures, WorkedCell } from "../../../../pkg/lean/spiral_lab.js";
import { short } from "../../../format.ts";
import { edit } from "../../../state/actions.ts";
import { tab } from "../../../state/display.ts";
import { rangeOf } from "../../../state/store.ts";
import { shows } from "../../../state/visibility.ts";
import { Button } from "../../controls/Button.tsx";
import { NumberField } from "../../controls/NumberField.tsx";
import { kindOf, neuronName } from "../../network/names.ts";
import { type CellPlace, cellName, chosenCell } from "./cells.ts";
import { CellPicker, SourceSelect, Tile } from "./pictures.tsx";

function FilterNumbers({ worked }: { worked: WorkedCell }) {
  const { layer, map, source, weights, bias, geometry } = worked;
  const field = (name: string, row: number, value: number, id?: string) => {
    const label = `Layer ${layer + 1}, filter ${map + 1}: ${name.toLowerCase()}`;
    return (
      <NumberField
        key={row}
        {...{ id, value }}
        label={name}
        text={short(value, 2)}
        range={rangeOf("weight")}
        onChange={(value) => edit(label, { weight: { layer, row, column: map, value } }, { restart: false })}
      />
    );
  };
  const side = geometry.kernel;
  return (
    <div class="filter-numbers">
      <div class="number-grid" style={{ "--side": side }}>
        {weights.map((weight, at) =>
          field(
            `Weight in row ${Math.floor(at / side) + 1}, column ${(at % side) + 1}`,
            source * weights.length + at,
            weight,
          ),
        )}
      </div>
      <div class="layer-controls">
        <div class="field">
          <label for="filter-bias">Bias</label>
          {field("Bias", geometry.weights[0], bias, "filter-bias")}
        </div>
        <SourceSelect layer={layer} count={geometry.input[0]} />
      </div>
    </div>
  );
}

interface MapDetailProps {
  place: CellPlace;
  layer: LayerPictures;
  worked?: WorkedCell;
}

export function MapDetail({ place, layer, worked }: MapDetailProps) {
  const box = useRef<HTMLDivElement>(null);
  const kind = kindOf(place.layer);
  const pick = (cell: number) => {
    chosenCell.value = { ...place, cell };
  };
  useEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [worked === undefined]);
  // While training goes on, the default cell would jump about.
  useEffect(() => {
    if (place.cell === undefined && worked?.map === place.map) pick(worked.cell);
  }, [place, worked]);
  if (kind === "dense") {
    return (
      <div ref={box} class="map-detail">
        <span class="cell-picker">
          <Tile layer={layer} of="weights" index={place.map} />
        </span>
        <div class="filter-numbers">
          <p>
            <b>{neuronName({ column: 1, index: place.map })}.</b> It multiplies each pixel by the weight in
            the same place, and adds the products. Its sum is largest for an image that is bright where the
            weights are positive.
          </p>
          <SourceSelect layer={0} count={layer.geometry.input[0]} />
        </div>
      </div>
    );
  }
  if (!worked) return null;
  const openWorkedStep = () => {
    tab.value = "worked-step";
  };
  return (
    <div ref={box} class="map-detail">
      <div class="picked-map">
        <CellPicker layer={layer} worked={worked} cell={place.cell} onPick={pick} />
        {kind === "conv" && shows("tab_worked_step") && (
          <Button
            look="link"
            about={`Follow the cell in ${cellName(worked)}, number by number.`}
            onClick={openWorkedStep}
          >
            Follow this cell
          </Button>
        )}
      </div>
      {kind === "conv" ? (
        <FilterNumbers key={worked.map} worked={worked} />
      ) : (
        <p class="filter-numbers">
          A pool has no weights. This cell is the {kind === "max_pool" ? "largest" : "average"} of{" "}
          {worked.inputs.map((input) => short(input, 3)).join(", ")}.
        </p>
      )}
    </div>
  );
}
