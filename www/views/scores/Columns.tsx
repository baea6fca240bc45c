// Which columns matter, by permutation.

import { useComputed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Importance } from "../../../pkg/full/spiral_lab.js";
import { call } from "../../engine/client.ts";
import { callFull } from "../../engine/full.ts";
import { fixed, plural } from "../../format.ts";
import { dataKey } from "../../state/baselines.ts";
import { complain } from "../../state/notices.ts";
import { revision, running, status } from "../../state/store.ts";
import { untranslated } from "../translation.ts";
import type { SplitProps } from "./report.tsx";

const MOST_COLUMNS = 30;
/** The rest between two measurements while the run goes on or is being changed. */
const REST_MS = 500;

/** Measures again whenever the network has changed, one measurement at a time. */
function useImportance(split: SplitProps["split"]): Importance[] | undefined {
  const answer = useSignal<{ key: string; ranked: Importance[] } | undefined>(undefined);
  const moment = useComputed(() => `${revision.value} ${status.value.step}`);
  const key = `${split} ${dataKey.value}`;
  useEffect(() => {
    let isWanted = true;
    const keepMeasuring = async () => {
      for (let measured = ""; isWanted; await new Promise((done) => setTimeout(done, REST_MS))) {
        if (measured === moment.peek()) continue;
        measured = moment.peek();
        const ranked = await callFull("importance_of_saved", await call("save"), split);
        if (isWanted) answer.value = { key, ranked };
      }
    };
    keepMeasuring().catch((error) => isWanted && complain(error));
    return () => {
      isWanted = false;
    };
  }, [key]);
  return answer.value?.key === key ? answer.value.ranked : undefined;
}

export function Columns({ split }: SplitProps) {
  const ranked = useImportance(split);
  const most = Math.max(ranked?.[0]?.rise ?? 0, 1e-9);
  const others = (ranked?.length ?? 0) - MOST_COLUMNS;
  return (
    <>
      <p class="note">
        Each is shuffled among the points in turn. The more the loss rises, the more the network relies on it.
        Two with the same information can both look unimportant.
      </p>
      <table
        class="figures with-bars"
        aria-label="Permutation importance"
        aria-busy={!ranked || running.value}
      >
        <thead>
          <tr>
            <th scope="col">Shuffled</th>
            <td />
            <th scope="col">Rise in loss</th>
          </tr>
        </thead>
        <tbody>
          {ranked?.slice(0, MOST_COLUMNS).map(({ name, column, rise }) => (
            <tr key={column}>
              <th scope="row" {...untranslated}>
                {name}
              </th>
              <td>
                <span class="figure-bar" style={{ width: `${(100 * Math.max(0, rise)) / most}%` }} />
              </td>
              <td>{fixed(rise)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {others > 0 && <p class="note">And {plural(others, "column")} with less.</p>}
    </>
  );
}
