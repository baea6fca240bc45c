import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { blankContext } from "../../draw/canvas.ts";

const SIZE = { width: 176, height: 176 };
const LINGER_MS = 2500;
const SLIDERS = ":is(.rail, .network-editor) .track";

function middleOf(element: Element | null): number {
  const { top = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  return top + height / 2;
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
  return <canvas ref={canvas} class={`peek ${edge}`} />;
}

/** On a small screen, a slider can be far from the picture. While it moves, a small copy floats nearby. */
export function Peek() {
  const edge = useSignal<"top" | "bottom" | null>(null);
  useEffect(() => {
    let timer: number | undefined;
    const onInput = (event: Event) => {
      const slider = event.target as Element;
      if (!slider.matches(SLIDERS) || middleOf(document.querySelector(".plot")) >= 0) return;
      edge.value = middleOf(slider) > innerHeight / 2 ? "top" : "bottom";
      clearTimeout(timer);
      timer = window.setTimeout(() => {
        edge.value = null;
      }, LINGER_MS);
    };
    addEventListener("input", onInput);
    return () => removeEventListener("input", onInput);
  }, []);
  return edge.value && <Copy edge={edge.value} />;
}
