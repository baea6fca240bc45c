import type { Choice } from "../../../pkg/lean/spiral_lab.js";
import { percent } from "../../format.ts";
import { addClass, brushClass, brushSize, chosenClass, clearDrawing, tool } from "../../state/own-data.ts";
import { rangeOf, setup } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { chosenIn, Segmented } from "../controls/Segmented.tsx";
import { Track } from "../controls/Slider.tsx";
import { ClassMark } from "../controls/Swatches.tsx";
import { linearScale } from "../controls/scale.ts";
import { Bar } from "./Bar.tsx";

const TOOLS: Choice<typeof tool.value>[] = [
  { value: "look", label: "Look", about: "Stop drawing, to read values from the picture or move around." },
  { value: "point", label: "Point", about: "Each click adds one training point." },
  { value: "spray", label: "Spray", about: "Drag to scatter points. One in three is kept for testing." },
  { value: "erase", label: "Erase", about: "Drag to remove the points of every class." },
];
const SIZES = linearScale({ min: 0.01, max: 0.2, whole: false }, 0.01);

function Classes() {
  const { classes } = setup.value.schema.target;
  const isAdding = tool.value === "point" || tool.value === "spray";
  return (
    <fieldset class="brush-classes" aria-label="Class to draw">
      {classes.map((name, index) => (
        <Button
          key={name}
          look="quiet"
          label={`Draw ${name}`}
          about={`New points belong to ${name}.`}
          pressed={isAdding && index === brushClass.value}
          onClick={() => {
            chosenClass.value = index;
            if (!isAdding) tool.value = "spray";
          }}
        >
          <ClassMark index={index} />
        </Button>
      ))}
      {classes.length < rangeOf("data.classes").max && (
        <Button
          look="quiet"
          icon="plus"
          label="Add a class"
          about="Add another class to draw."
          onClick={addClass}
        />
      )}
    </fieldset>
  );
}

export function BrushBar() {
  const { train_points, test_points } = setup.value;
  return (
    <Bar kind="drawn" label="Drawing tools">
      <Segmented label="Drawing tool" choices={TOOLS} {...chosenIn(tool)} />
      <Classes />
      <div class="brush-size">
        <span class="note" aria-hidden="true">
          Size
        </span>
        <Track
          label="Brush size"
          about="How far the spray and the eraser reach."
          value={brushSize.value}
          text={`${percent(2 * brushSize.value, 0)} of the picture`}
          scale={SIZES}
          onChange={(size) => {
            brushSize.value = size;
          }}
        />
        <Button
          look="quiet"
          about="Remove every point and restart the network. Undo brings them back."
          disabled={train_points + test_points === 0}
          onClick={clearDrawing}
        >
          Clear
        </Button>
      </div>
    </Bar>
  );
}
