import { useSignal } from "@preact/signals";
import { complain } from "../../state/notices.ts";
import { drawOnBlank, drawOnPoints, isChoosing, openTable } from "../../state/own-data.ts";
import { setup } from "../../state/store.ts";
import { builtInTable, changeColumns, lastTable, offered } from "../../state/tables.ts";
import { BUILT_IN_TABLES } from "../../tables/index.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { ImageChoices } from "../images/ImageChoices.tsx";
import { takeText } from "./drop.ts";
import "./dialogs.css";

const EXAMPLE = "height, weight, animal\n24, 4.1, cat\n58, 27.5, dog";

function close(): void {
  isChoosing.value = false;
}

function fail(error: unknown): void {
  close();
  complain(error);
}

function Drawing() {
  const { task, settings } = setup.value;
  const start = (draw: () => Promise<void>) => async () => {
    close();
    await draw().catch(complain);
  };
  return (
    <section class="stack">
      <h3>Draw points</h3>
      <p>Spray and erase points while the network learns, and watch the boundary change.</p>
      <div class="button-row">
        <Button about="Begin with no points and a new network." onClick={start(drawOnBlank)}>
          Start blank
        </Button>
        {task.classes > 0 && !["table", "images"].includes(settings.data.kind) && (
          <Button
            about="Keep the current points and what the network has learned."
            onClick={start(drawOnPoints)}
          >
            Draw on these points
          </Button>
        )}
      </div>
    </section>
  );
}

function BuiltInTables() {
  const choose = async (key: string) => {
    const offer = await builtInTable(key);
    // The user may have closed the dialog, or chosen something else, during the download.
    if (isChoosing.value) offered.value = offer;
    close();
  };
  return (
    <section class="stack">
      <h3>Built-in tables</h3>
      <div class="data-cards">
        {Object.entries(BUILT_IN_TABLES).map(([key, { name, about }]) => (
          <button key={key} type="button" class="data-card" onClick={() => choose(key).catch(fail)}>
            <b>{name}</b> <small>{about}</small>
          </button>
        ))}
      </div>
    </section>
  );
}

function Table() {
  const typed = useSignal("");
  const { settings, schema } = setup.value;
  const isOnShow = settings.data.kind === "table";
  const last = lastTable.value;
  return (
    <section class="stack">
      <h3>Your own table</h3>
      <p>
        A CSV file, a workbook (.xlsx or .ods) or copied cells, with one example in each row. It never leaves
        your browser.
      </p>
      <div class="button-row">
        <FileButton
          about="You can also drop a file anywhere on the page."
          onFiles={([file]) => openTable(file)}
        >
          Choose a file…
        </FileButton>
        {(isOnShow || last) && (
          <Button
            look="link"
            about="Open its preview again, to choose other columns."
            onClick={() => {
              close();
              if (isOnShow) changeColumns().catch(complain);
              else offered.value = last && { ...last };
            }}
          >
            <span class="clipped">Back to {isOnShow ? schema.name : last?.name}</span>
          </Button>
        )}
      </div>
      <label class="stack paste-box">
        <span class="note">Or paste or type it here</span>
        <textarea
          rows={3}
          wrap="off"
          spellcheck={false}
          placeholder={EXAMPLE}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
          onPaste={(event) => {
            // A large table would take the box far longer to show than the preview.
            if (!typed.value && takeText(event.clipboardData?.getData("text/plain") ?? ""))
              event.preventDefault();
          }}
        />
      </label>
      {typed.value.trim() && (
        <Button look="primary" onClick={() => openTable(typed.value)}>
          Read this table
        </Button>
      )}
    </section>
  );
}

export function Chooser() {
  return (
    <Dialog wide title="More data" onClose={close}>
      <div class="chooser">
        <ImageChoices onChosen={close} />
        <Table />
        <BuiltInTables />
        <Drawing />
      </div>
    </Dialog>
  );
}
