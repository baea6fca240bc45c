import { computed, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { blankContext } from "../../draw/canvas.ts";
import { subject } from "../../state/display.ts";
import { revision } from "../../state/store.ts";
import { listeners } from "../listeners.ts";

const SIZE = { width: 176, height: 176 };
const LINGER_MS = 2500;

/** Differs after whatever the user does to the picture. Training alone leaves it as it is. */
const lastChange = computed(() => JSON.stringify([revision.value, subject.value]));

function middleOf(element: Element | null): number {
  const { top = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  return top + height / 2;
}

function isPictureAbove(): boolean {
  return middleOf(document.querySelector(".plot")) < 0;
}

function Copy({ edge }: { edge: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let frame = requestAnimationFrame(function draw() {
      const context = blankContext(canvas.current, SIZE);
      for (const layer of document.querySelectorAll<HTMLCanvasElement>(".plot-area canvas"))
        context?.drawImage(layer, 0, 0, SIZE.width, SIZE.height);
      frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  return <canvas ref={canvas} class={`floating-picture ${edge}`} />;
}

/** When the picture changes after scrolling off a phone's screen, a small copy floats clear of the finger. */
export function FloatingPicture() {
  const edge = useSignal<"top" | "bottom" | null>(null);
  useEffect(() => {
    let timer: number | undefined;
    let pointerY = 0;
    const { on, stop } = listeners({ capture: true });
    on("pointerdown", (event) => {
      pointerY = event.clientY;
    });
    on("keydown", () => {
      pointerY = middleOf(document.activeElement);
    });
    on("scroll", () => {
      if (edge.peek() && !isPictureAbove()) edge.value = null;
    });
    const unsubscribe = lastChange.subscribe(() => {
      if (!isPictureAbove()) return;
      // A tap on a neuron opens its editor at the bottom.
      edge.value = pointerY > innerHeight / 2 || subject.value !== "prediction" ? "top" : "bottom";
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        edge.value = null;
      }, LINGER_MS);
    });
    return () => {
      stop();
      unsubscribe();
    };
  }, []);
  return edge.value && <Copy edge={edge.value} />;
}
