const PATHS = {
  play: "M5 3.2v9.6L13 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M4 3.8v8.4L10 8zM12.5 3.5v9",
  reset: "M3.2 8.6a4.9 4.9 0 1 0 1.4-4.1L3 6M3 2.8V6h3.2",
  undo: "M6 3.5 3 6.5l3 3M3.3 6.5h6.2a3.3 3.3 0 0 1 0 6.6H7.5",
  redo: "m10 3.5 3 3-3 3M12.7 6.5H6.5a3.3 3.3 0 0 0 0 6.6h2",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  close: "m4 4 8 8M12 4l-8 8",
  fit: "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3",
  enlarge: "M9.5 3H13v3.5M13 3 9 7M6.5 13H3V9.5M3 13l4-4",
  shrink: "M12.5 7H9V3.5M9 7l4-4M3.5 9H7v3.5M7 9l-4 4",
  save: "M8 2.5V10M5 7l3 3 3-3M3 13h10",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  keyboard: "M1.8 4.2h12.4v7.6H1.8zM4.5 6.8h.01M6.8 6.8h.01M9.2 6.8h.01M11.5 6.8h.01M5.5 9.4h5",
};

export type IconName = keyof typeof PATHS;

/** One of the named icons, or any `path` drawn on a 16 × 16 grid. */
export function Icon({ name, path }: { name?: IconName; path?: string }) {
  return (
    <svg class={name ? `icon icon-${name}` : "icon"} viewBox="0 0 16 16" aria-hidden="true">
      <path d={name ? PATHS[name] : path} />
    </svg>
  );
}
