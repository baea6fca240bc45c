// Pointing, panning and zooming on the big picture, by mouse, touch and keyboard.

import type { TargetedEvent } from "preact";
import { fromPixel } from "../../draw/marks.ts";
import { homeView, type Point, probe, view, zoomed } from "../../state/display.ts";

/** How far the view may shrink or grow, against the data's extent. */
const ZOOM_LIMITS = [1 / 64, 256];
/** A press that moves fewer pixels than this is a tap. */
const DRAG_START = 4;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function center(): Point {
  const { x_min, x_max, y_min, y_max } = view.value;
  return [(x_min + x_max) / 2, (y_min + y_max) / 2];
}

/** Makes the view `factor` times as wide, keeping one point where it is. */
export function zoomBy(factor: number, [x, y]: Point = center()): void {
  const { x_min, x_max, y_min, y_max } = view.value;
  const now = (x_max - x_min) / (homeView.value.x_max - homeView.value.x_min);
  const by = Math.min(ZOOM_LIMITS[1], Math.max(ZOOM_LIMITS[0], now * factor)) / now;
  zoomed.value = {
    x_min: x + (x_min - x) * by,
    x_max: x + (x_max - x) * by,
    y_min: y + (y_min - y) * by,
    y_max: y + (y_max - y) * by,
  };
}

function panBy([dx, dy]: Point): void {
  const { x_min, x_max, y_min, y_max } = view.value;
  zoomed.value = { x_min: x_min + dx, x_max: x_max + dx, y_min: y_min + dy, y_max: y_max + dy };
}

/** The spot under a place on the screen, in the data's units. */
export function spotAt(plot: Element, [x, y]: Point): Point {
  const box = plot.getBoundingClientRect();
  return fromPixel([x - box.left, y - box.top], view.value, box);
}

type On<E extends Event> = TargetedEvent<HTMLElement, E>;
const placeOf = (event: MouseEvent): Point => [event.clientX, event.clientY];
const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The event handlers of one plot. */
export function navigation() {
  /** Where each pressed pointer was last seen. */
  const pressed = new Map<number, Point>();
  let isDragging = false;
  const release = (event: PointerEvent) => void pressed.delete(event.pointerId);
  const putProbeAway = () => {
    probe.value = null;
  };

  return {
    onPointerDown(event: On<PointerEvent>) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      pressed.set(event.pointerId, placeOf(event));
      isDragging = pressed.size > 1;
      probe.value = spotAt(event.currentTarget, placeOf(event));
    },
    onPointerMove(event: On<PointerEvent>) {
      const plot = event.currentTarget;
      const place = placeOf(event);
      const before = pressed.get(event.pointerId);
      // One finger on the whole picture probes it; it pans once there is somewhere to pan to.
      const onlyProbes = !before || (event.pointerType === "touch" && pressed.size === 1 && !zoomed.value);
      if (onlyProbes) probe.value = spotAt(plot, place);
      else if (isDragging || distance(before, place) >= DRAG_START) {
        isDragging = true;
        putProbeAway();
        const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
        const [from, to] = [spotAt(plot, before), spotAt(plot, place)];
        if (other) zoomBy(distance(before, other) / Math.max(1, distance(place, other)), spotAt(plot, other));
        else panBy([from[0] - to[0], from[1] - to[1]]);
      } else return;
      if (before) pressed.set(event.pointerId, place);
    },
    onPointerUp: release,
    onPointerCancel(event: PointerEvent) {
      release(event);
      putProbeAway();
    },
    onPointerLeave: (event: PointerEvent) => event.pointerType === "touch" || putProbeAway(),
    onBlur: putProbeAway,
    onWheel(event: On<WheelEvent>) {
      // Where the page scrolls, the wheel is needed for that. A pinch on a touchpad comes with Ctrl.
      if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight + 1) return;
      event.preventDefault();
      const notches = Math.max(-1, Math.min(1, event.deltaY / (event.ctrlKey ? 25 : 100)));
      zoomBy(1.25 ** notches, spotAt(event.currentTarget, placeOf(event)));
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const arrow = ARROWS[event.key];
      const { x_min, x_max, y_min, y_max } = view.value;
      if (arrow) {
        const [dx, dy] = [(arrow[0] * (x_max - x_min)) / 20, (arrow[1] * (y_max - y_min)) / 20];
        const [x, y] = probe.value ?? center();
        if (event.shiftKey) panBy([dx, dy]);
        else
          probe.value = [Math.min(x_max, Math.max(x_min, x + dx)), Math.min(y_max, Math.max(y_min, y + dy))];
      } else if (event.key === "+" || event.key === "=") zoomBy(0.5);
      else if (event.key === "-") zoomBy(2);
      else if (event.key === "0") zoomed.value = null;
      else if (event.key === "Escape") putProbeAway();
      else return;
      event.preventDefault();
    },
  };
}
