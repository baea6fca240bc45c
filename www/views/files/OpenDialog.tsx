import { useSignal } from "@preact/signals";
import { useId, useRef } from "preact/hooks";
import { followLink, openFile, openLink, PLAYGROUND_CLASSIC, startAfresh } from "../../state/files.ts";
import { Button } from "../controls/Button.tsx";
import { Dialog } from "../controls/Dialog.tsx";
import { MenuItem } from "../controls/Menu.tsx";
import { RecentList } from "./RecentList.tsx";
import "./files.css";

function LinkForm({ onOpened }: { onOpened: () => void }) {
  const link = useSignal("");
  const problem = useSignal("");
  const id = useId();
  const submit = (event: Event) => {
    event.preventDefault();
    followLink(link.value).then(onOpened, (error: Error) => {
      problem.value = error.message;
    });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <h3>
        <label for={id}>Link</label>
      </h3>
      <div class="files-row">
        <input
          id={id}
          class="files-text"
          type="text"
          autocomplete="off"
          spellcheck={false}
          placeholder="From Spiral Lab or TensorFlow Playground"
          value={link}
          onInput={(event) => {
            link.value = event.currentTarget.value;
            problem.value = "";
          }}
        />
        <button type="submit" class="button plain">
          Open link
        </button>
      </div>
      {problem.value && (
        <p class="files-problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const picker = useRef<HTMLInputElement>(null);
  const closeAnd = (work: () => unknown) => {
    onClose();
    work();
  };
  return (
    <Dialog title="Open" onClose={onClose}>
      <div class="files-sections">
        <div class="stack">
          <h3>File</h3>
          <div class="files-row">
            <Button look="primary" onClick={() => picker.current?.click()}>
              Choose a file…
            </Button>
            <p class="note">A saved experiment, or a table such as a CSV file. It stays on your computer.</p>
          </div>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              const file = currentTarget.files?.[0];
              if (file) closeAnd(() => openFile(file));
            }}
          />
        </div>
        <LinkForm onOpened={onClose} />
        <RecentList onOpened={onClose} />
        <div class="stack">
          <h3>Presets</h3>
          <div class="presets">
            <MenuItem detail="The experiment of a first visit." onClick={() => closeAnd(startAfresh)}>
              Default spiral
            </MenuItem>
            <MenuItem
              detail="Where TensorFlow Playground and many worksheets start."
              onClick={() => closeAnd(() => openLink(PLAYGROUND_CLASSIC, "Playground classic"))}
            >
              Playground classic
            </MenuItem>
          </div>
        </div>
      </div>
    </Dialog>
  );
}
