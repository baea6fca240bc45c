import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon.tsx";
import { tip } from "./Tooltip.tsx";

interface ButtonProps {
  onClick: () => unknown;
  /** One sentence on what it does. */
  about?: string;
  icon?: IconName;
  /** The accessible name of a button that shows only an icon. */
  label?: string;
  look?: "plain" | "primary" | "quiet" | "link";
  disabled?: boolean;
  /** For a button that stays down. */
  pressed?: boolean;
  children?: ComponentChildren;
}

export function Button({
  onClick,
  about,
  icon,
  label,
  look = "plain",
  disabled,
  pressed,
  children,
}: ButtonProps) {
  // `aria-disabled` rather than `disabled`, so that the button keeps the focus and its explanation.
  return (
    <button
      type="button"
      class={`button ${look}${children ? "" : " icon-only"}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={disabled || undefined}
      onClick={() => disabled || onClick()}
      {...tip(about)}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
