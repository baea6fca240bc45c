import type { ComponentProps } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./Button.tsx";

interface FileButtonProps extends Omit<ComponentProps<typeof Button>, "onClick"> {
  accept?: string;
  multiple?: boolean;
  /** Takes a folder, with all the files in it. */
  folder?: boolean;
  onFiles: (files: File[]) => unknown;
}

/** A button that opens the browser's file picker. */
export function FileButton({ accept, multiple, folder = false, onFiles, ...button }: FileButtonProps) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        {...{ webkitdirectory: folder }}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          // Or the same file could not be chosen twice in a row.
          input.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
