// What a teacher does after an exercise has been given out.

import { useSignal } from "@preact/signals";
import { markFiles } from "../../state/dialogs.ts";
import { revise, setDraft } from "../../state/exercise-draft.ts";
import { readExerciseFile } from "../../state/exercise-files.ts";
import { readLink } from "../../state/files.ts";
import { complain } from "../../state/notices.ts";
import { Button } from "../controls/Button.tsx";
import { Disclosure } from "../controls/Disclosure.tsx";
import { FileButton } from "../controls/FileButton.tsx";
import { LinkForm } from "../files/LinkForm.tsx";

export function TeacherButtons() {
  const isConfirming = useSignal(false);
  const clear = () => {
    if (isConfirming.value) setDraft();
    isConfirming.value = !isConfirming.value;
  };
  return (
    <div class="files-row">
      <Button
        look="quiet"
        about="Empty this form. Exercises with parts stay in Open, under Recent experiments."
        onClick={clear}
      >
        {isConfirming.value ? "Yes, empty the form" : "New exercise"}
      </Button>
      <Button
        about="Get a table of answers and scores from your students’ files."
        onClick={() => markFiles([])}
      >
        Mark hand-ins
      </Button>
    </div>
  );
}

export function ReviseForm() {
  return (
    <div class="revise">
      <Disclosure summary="Revise an earlier exercise">
        <LinkForm label="Its link" action="Revise" onLink={async (link) => revise(await readLink(link))} />
        <p class="note">Or its teacher’s file or offline file:</p>
        <FileButton onFiles={([file]) => readExerciseFile(file).then(revise).catch(complain)}>
          Choose a file…
        </FileButton>
      </Disclosure>
    </div>
  );
}
