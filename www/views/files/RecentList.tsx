import { useSignal } from "@preact/signals";
import { useEffect, useId } from "preact/hooks";
import { callFull } from "../../engine/full.ts";
import { whole } from "../../format.ts";
import { dark } from "../../state/display.ts";
import { complain } from "../../state/notices.ts";
import { serialQueue } from "../../state/queue.ts";
import { deleteRecent, openRecent, recentExperiments } from "../../state/recent.ts";
import type { Summary } from "../../storage/database.ts";
import { LISTED_DAYS, MAX_TOTAL_BYTES, readExperiment } from "../../storage/experiments.ts";
import { Button } from "../controls/Button.tsx";
import { Pixels } from "../images/Pixels.tsx";
import { SAMPLE_SHAPE, samplesOf } from "../images/samples.ts";
import { dateText } from "./EarlierWork.tsx";
import { Thumbnail } from "./Thumbnail.tsx";

type Preview = Awaited<ReturnType<typeof callFull<"preview_saved">>>;

/** Experiments can be large, so only one is in memory at a time. */
const enqueue = serialQueue();

/** An experiment whose picture cannot be made, as without a connection, is listed without one. */
function usePreview({ id, imageSet }: Summary): Preview | undefined {
  const preview = useSignal<Preview | undefined>(undefined);
  useEffect(() => {
    // A picture of its own would need the whole set downloaded.
    if (imageSet) return;
    let isWanted = true;
    enqueue(async () => {
      const stored = isWanted && (await readExperiment(id));
      if (stored)
        preview.value = await callFull("preview_saved", stored.saved, {
          side: 96,
          dark: dark.value,
          points: true,
        });
    }).catch(() => {});
    return () => {
      isWanted = false;
    };
  }, [id, dark.value]);
  return preview.value;
}

function Entry({ summary, onOpen, onDelete }: { summary: Summary; onOpen(): void; onDelete(): void }) {
  const preview = usePreview(summary);
  const [sample] = summary.imageSet ? samplesOf(summary.imageSet) : [];
  const name = summary.name ?? preview?.name ?? "Experiment";
  const step = summary.step ?? preview?.step;
  return (
    <li>
      <button type="button" class="menu-item" onClick={onOpen}>
        {sample ? (
          <span class="small-picture">
            <Pixels pixels={sample} shape={SAMPLE_SHAPE} />
          </span>
        ) : (
          <Thumbnail image={preview?.picture} />
        )}
        <span dir="auto">{name}</span>
        <small>
          {step !== undefined && `Step ${whole(step)} · `}
          {dateText(summary.at)}
        </small>
      </button>
      <Button
        look="quiet"
        icon="close"
        label="Delete this experiment"
        about={`Delete “${name}” from this browser.`}
        onClick={onDelete}
      />
    </li>
  );
}

export function RecentList({ onOpened }: { onOpened: () => void }) {
  const recent = useSignal<Summary[]>([]);
  const isConfirming = useSignal(false);
  const id = useId();
  const list = async () => {
    recent.value = await recentExperiments();
  };
  useEffect(() => void list(), []);
  const remove = (which?: string) => {
    // The button that has the focus is about to go.
    document.getElementById(id)?.closest("dialog")?.focus();
    deleteRecent(which).then(list, complain);
  };
  if (recent.value.length === 0) return null;
  return (
    <div class="stack">
      <h3 id={id}>Recent experiments</h3>
      <ul class="recent" aria-labelledby={id}>
        {recent.value.map((summary) => (
          <Entry
            key={summary.id}
            summary={summary}
            onOpen={() => {
              onOpened();
              void openRecent(summary.id);
            }}
            onDelete={() => remove(summary.id)}
          />
        ))}
      </ul>
      <p class="note">
        This browser keeps them for {LISTED_DAYS} days, up to {MAX_TOTAL_BYTES / 1e6} MB in all.{" "}
        <Button
          look="link"
          about="For a shared computer. Only the current experiment stays."
          onClick={() => {
            if (isConfirming.value) remove();
            isConfirming.value = true;
          }}
        >
          {isConfirming.value ? "Yes, delete all of them" : "Delete all"}
        </Button>
      </p>
    </div>
  );
}
