import { useComputed } from "@preact/signals";
import { redo, undo } from "../state/actions.ts";
import { status } from "../state/store.ts";
import { shows } from "../state/visibility.ts";
import { Button } from "./controls/Button.tsx";
import { EarlierWork } from "./files/EarlierWork.tsx";
import { FileMenus } from "./files/FileMenus.tsx";
import { LessonMenu } from "./lessons/LessonMenu.tsx";
import { Shortcuts } from "./Shortcuts.tsx";
import "./header.css";

function UndoRedo() {
  const done = useComputed(() => status.value.undo).value;
  const undone = useComputed(() => status.value.redo).value;
  return (
    <>
      <Button
        look="quiet"
        icon="undo"
        label="Undo"
        about={done ? `Undo “${done}” and get the network back as it was then.` : "Nothing to undo yet."}
        disabled={!done}
        onClick={undo}
      />
      <Button
        look="quiet"
        icon="redo"
        label="Redo"
        about={undone ? `Redo “${undone}”.` : "Nothing to redo."}
        disabled={!undone}
        onClick={redo}
      />
    </>
  );
}

export function Header({ isUp }: { isUp: boolean }) {
  return (
    <header class="header">
      <h1>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M12 10.5a2 2 0 0 1 4 0 4.5 4.5 0 0 1-9 0 7 7 0 0 1 14 0 9.5 9.5 0 0 1-19 0" />
        </svg>
        Spiral Lab
      </h1>
      {isUp && (
        <>
          {shows("lessons") && <LessonMenu />}
          <EarlierWork />
          <div class="header-tools">
            <UndoRedo />
            <Shortcuts />
          </div>
          {shows("files") && (
            <div class="header-files">
              <FileMenus />
            </div>
          )}
        </>
      )}
    </header>
  );
}
