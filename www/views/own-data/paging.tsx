import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { whole } from "../../format.ts";
import { Button } from "../controls/Button.tsx";

const PAGE = 40;

/** A table may have thousands of columns. This gives the first few, and a button for more. */
export function useFirstFew<T>(items: T[], noun: string): [shown: T[], more: JSX.Element | null] {
  const count = useSignal(PAGE);
  const more = (
    <Button
      look="link"
      onClick={() => {
        count.value *= 2;
      }}
    >
      Show more {noun} ({whole(items.length - count.value)} to go)
    </Button>
  );
  return [items.slice(0, count.value), items.length > count.value ? more : null];
}
