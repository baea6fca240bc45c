import { useEffect, useRef } from "preact/hooks";
import { select, selected } from "../../state/network.ts";
import { settings } from "../../state/store.ts";
import { Button } from "../controls/Button.tsx";
import { Switch } from "../controls/Switch.tsx";
import { changeLayer, switchNeuron } from "./edits.ts";
import { LayerEditor } from "./LayerEditor.tsx";
import { NeuronEditor } from "./NeuronEditor.tsx";
import { layerName, neuronName } from "./names.ts";
import "./editor.css";

/** The panel under the diagram, for the neuron or layer that is selected. */
export function Editor() {
  const panel = useRef<HTMLElement>(null);
  const chosen = selected.value;
  // On a phone the editor opens below the fold. A lesson's selection must not pull the page along.
  useEffect(() => {
    const isByHand = panel.current?.parentElement?.matches(":hover, :focus-within");
    if (isByHand) panel.current?.scrollIntoView({ block: "nearest" });
  }, []);
  // A layer's heading is many tab stops away from here.
  const layer = chosen?.index === undefined && chosen?.column;
  useEffect(() => {
    if (document.activeElement?.matches(".layer-button:focus-visible"))
      panel.current?.querySelector("input")?.focus();
  }, [layer]);
  if (!chosen) return null;
  const { column } = chosen;
  const hidden = settings.value.hidden[column - 1];
  const title = chosen.index === undefined ? layerName(column) : neuronName(chosen);

  const close = () => {
    const tab = panel.current?.parentElement;
    const opener =
      tab?.querySelector<HTMLElement>('[aria-expanded="true"]') ??
      tab?.querySelector<HTMLElement>('.neuron[tabindex="0"]');
    opener?.focus();
    select(null);
  };

  return (
    <section
      ref={panel}
      class="network-editor"
      aria-label={title}
      // In a number field, Escape takes back what was typed.
      onKeyDown={({ key, target }) =>
        key === "Escape" && !(target as Element).matches(".number-field") && close()
      }
    >
      <div class="editor-head">
        <h2>{title}</h2>
        {chosen.index === undefined ? (
          <Switch
            label="Frozen"
            about="Training leaves a frozen layer's weights and biases as they are."
            checked={(hidden ?? settings.value.output).frozen}
            onChange={(frozen) => changeLayer(column, frozen ? "frozen" : "unfrozen", { frozen })}
          />
        ) : (
          hidden && (
            <Switch
              label="Neuron on"
              about="A neuron that is off gives 0 and learns nothing. It keeps its weights."
              checked={!hidden.off.includes(chosen.index)}
              onChange={(on) => switchNeuron(chosen, on)}
            />
          )
        )}
        <Button
          look="quiet"
          icon="close"
          label="Close the editor"
          about="Give the diagram its full height back."
          onClick={close}
        />
      </div>
      {chosen.index === undefined ? (
        <LayerEditor column={column} onClose={close} />
      ) : (
        <NeuronEditor key={JSON.stringify(chosen)} place={chosen} />
      )}
    </section>
  );
}
