import type { Signal } from "@preact/signals";
import { PARTS, type Part } from "../../state/visibility.ts";
import { Disclosure } from "../controls/Disclosure.tsx";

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

const allBut = (...shown: Part[]) => ALL.filter((part) => !shown.includes(part));
const RUN: Part[] = ["play", "step", "reset", "speed", "test_scores"];
const partsOf = (group: string) => GROUPS.find(({ name }) => name === group)?.parts ?? [];

/** Each with the parts that it hides. */
const PRESETS: { label: string; about: string; parts: Part[] }[] = [
  { label: "Everything", about: "The whole lab.", parts: [] },
  {
    label: "Design a network",
    about: "Fixed data, and no diagnoses.",
    parts: [...partsOf("Data"), "diagnoses", "lessons"],
  },
  {
    label: "Tune the training",
    about: "Fixed data and network.",
    parts: allBut(...RUN, ...partsOf("Training"), "learning_rate", "timeline"),
  },
  {
    label: "Two sliders",
    about: "Hidden size and learning rate.",
    parts: allBut(...RUN, "hidden_size", "learning_rate"),
  },
  { label: "Only Play", about: "Predict, and then watch.", parts: allBut("play", "test_scores") },
];

const isSame = (one: Part[], other: Part[]) =>
  one.length === other.length && one.every((part) => other.includes(part));

/** Lets a teacher choose what students see. */
export function PartsPicker({ hidden }: { hidden: Signal<Part[]> }) {
  const hide = (parts: Part[]) => {
    hidden.value = parts;
  };
  const toggle = (part: Part) => hide(ALL.filter((each) => hidden.value.includes(each) !== (each === part)));
  return (
    <div class="stack">
      <h3>What students see</h3>
      <div class="presets">
        {PRESETS.map(({ label, about, parts }) => (
          <label key={label} class="preset">
            <input
              type="radio"
              name="What students see"
              checked={isSame(parts, hidden.value)}
              onChange={() => hide(parts)}
            />
            <span>
              {label}
              <small>{about}</small>
            </span>
          </label>
        ))}
      </div>
      <Disclosure summary={`Choose each control (${hidden.value.length} hidden)`}>
        <div class="parts">
          {GROUPS.map(({ name, parts }) => (
            <fieldset key={name}>
              <legend>{name}</legend>
              {parts.map((part) => (
                <label key={part}>
                  <input
                    type="checkbox"
                    checked={!hidden.value.includes(part)}
                    onChange={() => toggle(part)}
                  />
                  {PARTS[part]}
                </label>
              ))}
            </fieldset>
          ))}
        </div>
        <p class="note">
          A hidden control keeps its value. Diagnoses name what is wrong, so they can reveal the answer to
          homework.
        </p>
      </Disclosure>
    </div>
  );
}
