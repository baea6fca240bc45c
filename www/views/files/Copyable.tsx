import { useId, useRef } from "preact/hooks";
import { notify } from "../../state/notices.ts";
import { Button } from "../controls/Button.tsx";

/** Text to take elsewhere. It is `undefined` while it is being made. */
export function Copyable({ label, text, isMain }: { label: string; text?: string; isMain?: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text ?? "");
      notify(`${label} copied.`);
    } catch {
      // Plain http has no clipboard, and a frame may be refused it.
      field.current?.focus();
      notify("This browser does not let the page copy. The text is selected: copy it with your keyboard.");
    }
  };
  return (
    <div class="stack">
      <h3>
        <label for={id}>{label}</label>
      </h3>
      <div class="files-row">
        <input
          ref={field}
          id={id}
          class="files-text"
          readOnly
          value={text ?? ""}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button look={isMain ? "primary" : "plain"} disabled={!text} onClick={copy}>
          Copy {label.toLowerCase()}
        </Button>
      </div>
    </div>
  );
}
