import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { Floating } from "./Floating.tsx";
import { Icon } from "./Icon.tsx";
import { tip } from "./Tooltip.tsx";

interface MenuProps {
  label: string;
  about: string;
  children: ComponentChildren;
}

/** A button that opens a small panel. A click on a `MenuItem` or outside closes it, and so does tabbing on. */
export function Menu({ label, about, children }: MenuProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const place = (panel: HTMLElement) => {
    const anchor = button.current?.getBoundingClientRect();
    if (!anchor) return;
    const opensUpward = anchor.top > innerHeight / 2;
    panel.classList.toggle("upward", opensUpward);
    panel.style.setProperty("--inset", `${4 + (opensUpward ? innerHeight - anchor.top : anchor.bottom)}px`);
    panel.style.setProperty("--left", `${anchor.left}px`);
  };
  return (
    <>
      <button ref={button} type="button" class="button quiet" popovertarget={id} {...tip(about)}>
        {label}
        <Icon name="down" />
      </button>
      <Floating>
        <div
          id={id}
          class="menu"
          popover="auto"
          onBeforeToggle={(event) => place(event.currentTarget)}
          onFocusOut={({ currentTarget: panel, relatedTarget: next }) => {
            // A click on the panel's background gives the focus to something around it.
            if (!(next instanceof Node) || next === button.current || next.contains(panel)) return;
            if (!panel.contains(next)) panel.hidePopover();
          }}
        >
          {children}
        </div>
      </Floating>
    </>
  );
}

interface MenuItemProps {
  onClick: () => unknown;
  /** A second, quieter line. */
  detail?: string;
  children: ComponentChildren;
}

export function MenuItem({ onClick, detail, children }: MenuItemProps) {
  return (
    <button
      type="button"
      class="menu-item"
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onClick();
      }}
    >
      {children}
      {detail && <small>{detail}</small>}
    </button>
  );
}
