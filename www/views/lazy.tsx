import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/** A view whose code is fetched when it is first shown, to keep the first load small. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | "failed" | undefined>(undefined);
  let isRequested = false;
  return (props) => {
    if (!isRequested)
      void load()
        .catch(() => "failed" as const)
        .then((view) => {
          loaded.value = view;
        });
    isRequested = true;
    const View = loaded.value;
    if (View === "failed")
      return <p role="alert">This part could not be loaded. Check your connection and reload.</p>;
    return View ? <View {...props} /> : null;
  };
}
