import type { Signal } from "@preact/signals";
import { PARTS, type Part } from "../../state/visibility.ts";
import { Button } from "../controls/Button.tsx";

const ALL = Object.keys(PARTS) as Part[];
/** Each group runs from the part named here to the start of the next. */
const GROUP_STARTS: [string, Part][] = [
  ["Main", "hidden_size"],
  ["Data", "dataset"],
  ["Network", "features"],
  ["Training", "optimizer"],
  ["Run", "play"],
  ["Results", "show_test"],
  ["Tabs and menus", "tab_network"],
];
const GROUPS = GROUP_STARTS.map(([name, first], index) => {
  const next = GROUP_STARTS[index + 1];
  return { name, parts: ALL.slice(ALL.indexOf(first), next && ALL.indexOf(next[1])) };
});

/** Lets a teacher choose what students see. */
export function PartsPicker({ hidden }: { hidden: Signal<Part[]> }) {
  const hide = (parts: Part[]) => {
    hidden.value = parts;
  };
  const toggle = (part: Part) => hide(ALL.filter((each) => hidden.value.includes(each) !== (each === part)));
  return (
    <div class="stack">
      <div class="files-row">
        <h3>What students see</h3>
        <Button look="link" about="Show everything." onClick={() => hide([])}>
          All
        </Button>
        <Button
          look="link"
          about="Hide every control but Play, then check the few that you want. The scores stay."
          onClick={() => hide(ALL.filter((part) => part !== "play" && part !== "test_scores"))}
        >
          Only Play
        </Button>
      </div>
      <div class="parts">
        {GROUPS.map(({ name, parts }) => (
          <fieldset key={name}>
            <legend>{name}</legend>
            {parts.map((part) => (
              <label key={part}>
                <input type="checkbox" checked={!hidden.value.includes(part)} onChange={() => toggle(part)} />
                {PARTS[part]}
              </label>
            ))}
          </fieldset>
        ))}
      </div>
      <p class="note">
        A hidden control keeps its value. Diagnoses name what is wrong, so they can give homework away.
      </p>
    </div>
  );
}
