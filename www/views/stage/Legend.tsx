import { short, whole } from "../../format.ts";
import {
  hardShading,
  isCurve,
  mostDots,
  neuronScale,
  showMistakes,
  showTest,
  subject,
  targetEnds,
} from "../../state/display.ts";
import { hasTabs, toggleEnlarged } from "../../state/layout.ts";
import { isPlayground, setup } from "../../state/store.ts";
import { hiddenParts, shows, wantsDiagnoses } from "../../state/visibility.ts";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { ClassMark, SignedScale } from "../controls/Swatches.tsx";
import { bound, Switch } from "../controls/Switch.tsx";
import { neuronName } from "../network/names.ts";

function NeuronKey({ column, index }: { column: number; index: number }) {
  // The engine counts only the inputs that are in use, unlike the diagram.
  const name = column === 0 ? `Input ${setup.value.inputs[index]}` : neuronName({ column, index });
  return (
    <>
      <b>{name}</b>
      <SignedScale low={short(-neuronScale.value, 2)} high={short(neuronScale.value, 2)} />
    </>
  );
}

function Key() {
  const { schema, settings, train_points } = setup.value;
  const { classes, name } = schema.target;
  if (subject.value !== "prediction") return <NeuronKey {...subject.value.neuron} />;
  return (
    <>
      {classes.length > 0 && settings.data.kind === "table" && <span class="target-name">{name}:</span>}
      {classes.map((label, index) => (
        <span key={label} class="legend-item">
          <ClassMark index={index} />
          {classes.length > 5 ? label.replace(/^Class /, "") : label}
        </span>
      ))}
      {classes.length > 0 && classes.length <= 4 && !hardShading.value && !showTest.value && (
        <span class="legend-item note wide-only">Stronger color: more certain</span>
      )}
      {classes.length === 0 && !isCurve.value && (
        <>
          <span>Predicted {name}</span>
          <SignedScale {...targetEnds.value} />
        </>
      )}
      {isCurve.value && (
        <>
          <span class="legend-item">
            <ClassMark index={0} />
            Data
          </span>
          <span class="legend-item">
            <span class="line-sample" />
            Prediction
          </span>
        </>
      )}
      {showTest.value && (
        <span class="note">{classes.length > 0 || isCurve.value ? "Hollow" : "Diamonds"}: test</span>
      )}
      {train_points > mostDots.value && (
        <span class="note">
          {whole(mostDots.value)} of {whole(train_points)} drawn
        </span>
      )}
    </>
  );
}

export function Legend() {
  return (
    <div class="stage-head">
      <div class="legend">
        <Key />
      </div>
      {(setup.value.task.classes > 0 || hasTabs.value || shows("show_test", "hard_shading")) && (
        <Menu label="Show" about="Choose what the picture shows. None of it changes the run.">
          <div class="stack menu-body">
            {shows("show_test") && (
              <Switch
                label="Test points"
                about="The points that are not used for training."
                {...bound(showTest)}
              />
            )}
            {setup.value.task.classes > 0 && (
              <Switch
                label="Circle the mistakes"
                about="Circle each point that gets the wrong class."
                {...bound(showMistakes)}
              />
            )}
            {shows("hard_shading") && (
              <Switch
                label="Hard shading"
                about="One solid color for each answer, even where the network is unsure."
                {...bound(hardShading)}
              />
            )}
            {isPlayground.value && !hiddenParts.value.has("diagnoses") && (
              <Switch
                label="Diagnoses"
                about="Say why the run learns badly, and suggest a change."
                {...bound(wantsDiagnoses)}
              />
            )}
          </div>
          {hasTabs.value && (
            <MenuItem detail="For a projector" onClick={toggleEnlarged}>
              Enlarge the tab
            </MenuItem>
          )}
        </Menu>
      )}
    </div>
  );
}
