import { followLink, openFiles, openLink, PLAYGROUND_CLASSIC, startAfresh } from "../../state/files.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { MenuItem } from "../controls/Menu.tsx";
import { LinkForm } from "./LinkForm.tsx";
import { RecentList } from "./RecentList.tsx";
import "./files.css";

export function OpenDialog({ onClose }: { onClose: () => void }) {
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
            <FileButton look="primary" multiple onFiles={(files) => closeAnd(() => openFiles(files))}>
              Choose a file…
            </FileButton>
            <p class="note">
              A saved experiment, a table, an exercise, or hand-ins to mark. They stay on your computer.
            </p>
          </div>
        </div>
        <LinkForm
          label="Link"
          placeholder="From Spiral Lab or TensorFlow Playground"
          action="Open link"
          onLink={(link) => followLink(link).then(onClose)}
        />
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
