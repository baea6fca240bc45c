import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";

interface LinkFormProps {
  label: string;
  placeholder?: string;
  /** The button's words. */
  action: string;
  /** If it throws, the form shows why. */
  onLink(link: string): Promise<unknown>;
}

export function LinkForm({ label, placeholder, action, onLink }: LinkFormProps) {
  const link = useSignal("");
  const problem = useSignal("");
  const id = useId();
  const submit = (event: Event) => {
    event.preventDefault();
    onLink(link.value).catch((error: Error) => {
      problem.value = error.message;
    });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <h3>
        <label for={id}>{label}</label>
      </h3>
      <div class="files-row">
        <input
          id={id}
          class="files-text"
          type="text"
          autocomplete="off"
          spellcheck={false}
          placeholder={placeholder}
          value={link}
          onInput={(event) => {
            link.value = event.currentTarget.value;
            problem.value = "";
          }}
        />
        <button type="submit" class="button plain">
          {action}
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
