// A browser moves a slider as soon as a finger lands on it, even a finger that goes on to scroll the page.

import { useRef } from "preact/hooks";

/** A finger that has moved this many CSS pixels has a direction. */
const LEAST_MOVE = 8;

interface Touch {
  x: number;
  y: number;
  intent: "unknown" | "slide" | "scroll";
  /** The latest position that was held back. */
  position?: number;
}

/** Passes a slider's positions on to `move`; those of a finger only once it taps or slides sideways. */
export function useSwipeFilter(move: (position: number) => void) {
  const touch = useRef<Touch | null>(null);
  const decide = (intent: Touch["intent"]) => {
    if (touch.current?.intent !== "unknown") return;
    touch.current.intent = intent;
    if (intent === "slide" && touch.current.position !== undefined) move(touch.current.position);
  };
  const forget = () => {
    touch.current = null;
  };
  return {
    /** Says whether the position was passed on. */
    offer(position: number): boolean {
      const isWanted = !touch.current || touch.current.intent === "slide";
      if (isWanted) move(position);
      else if (touch.current) touch.current.position = position;
      return isWanted;
    },
    handlers: {
      onPointerDown({ pointerType, clientX: x, clientY: y }: PointerEvent) {
        touch.current = pointerType === "touch" ? { x, y, intent: "unknown" } : null;
      },
      onPointerMove({ clientX, clientY }: PointerEvent) {
        if (!touch.current) return;
        const [across, down] = [Math.abs(clientX - touch.current.x), Math.abs(clientY - touch.current.y)];
        if (Math.max(across, down) >= LEAST_MOVE) decide(across > down ? "slide" : "scroll");
      },
      onPointerUp: () => decide("slide"),
      // The browser has taken the finger over for scrolling.
      onPointerCancel: () => decide("scroll"),
      onTouchEnd: forget,
      onTouchCancel: forget,
    },
  };
}
