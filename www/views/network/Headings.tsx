import { inPixels } from "../../draw/canvas.ts";
import { plural, whole } from "../../format.ts";
import { select, selected } from "../../state/network.ts";
import { rangeOf, settings, setup } from "../../state/store.ts";
import { shows } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";
import { Icon } from "../controls/Icon.tsx";
import { tip } from "../controls/Tooltip.tsx";
import { resizeLayer } from "./edits.ts";
import type { Layout } from "./layout.ts";
import { activationName, isFrozen, isOutput, layerName } from "./names.ts";

const LOCK = "M4 7.5h8v6H4zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5";

function Resize({ column }: { column: number }) {
  const size = settings.value.hidden[column - 1]?.size;
  const { min, max } = rangeOf("hidden.size");
  if (size === undefined || !shows("hidden_size")) return null;
  return (
    <span class="stepper">
      <Button
        icon="minus"
        label={`Remove a neuron from layer ${column}`}
        about="Take away this layer's least useful neuron."
        disabled={size <= min}
        onClick={() => resizeLayer(column, size - 1)}
      />
      <Button
        icon="plus"
        label={`Add a neuron to layer ${column}`}
        about="Add a neuron to this layer. What the network has learned stays."
        disabled={size >= max}
        onClick={() => resizeLayer(column, size + 1)}
      />
    </span>
  );
}

/** Says as much about the layer as fits in `room`. */
function LayerButton({ column, count, room }: { column: number; count: number; room: number }) {
  const size = isOutput(column) ? "" : room >= 150 ? `${plural(count, "neuron")}, ` : `${count} `;
  const full = size + activationName(column);
  const text = size && room < 72 ? size : full;
  const isOpen = selected.value?.column === column && selected.value.index === undefined;
  return (
    <button
      type="button"
      class="layer-button"
      aria-label={`${layerName(column)}: ${full}${isFrozen(column) ? ", frozen" : ""}`}
      aria-expanded={isOpen}
      onClick={() => select(isOpen ? null : { column })}
      {...tip("See all of this layer's weights, change the layer, or freeze it.")}
    >
      {isFrozen(column) && <Icon path={LOCK} />}
      <span>{text}</span>
    </button>
  );
}

/** Above each column: what it is, and the buttons that change it. */
export function Headings({ layout: { blocks, gap, width: total } }: { layout: Layout }) {
  const middles = blocks.map(({ left, width }) => left + width / 2);
  const heading = (column: number) => {
    const { count, width } = blocks[column];
    const isEnd = column === 0 || isOutput(column);
    const room = isEnd
      ? Math.min(width + gap + 24, 2 * Math.min(middles[column], total - middles[column]))
      : Math.max(width, 32) + gap;
    const used = setup.value.inputs.length;
    return (
      <div
        key={column}
        class="column-heading"
        style={inPixels({ left: middles[column] - room / 2, width: room })}
      >
        {isEnd ? <b>{column === 0 ? "Inputs" : "Output"}</b> : <Resize column={column} />}
        {column === 0 ? (
          <span class="note">{used === count ? whole(count) : `${used} of ${count}`}</span>
        ) : (
          <LayerButton column={column} count={count} room={room} />
        )}
      </div>
    );
  };
  return <div class="column-headings">{blocks.map((_, column) => heading(column))}</div>;
}
