import { useLayoutEffect, useRef } from "preact/hooks";

/** A small picture of a network's prediction. It is blank without `image`. */
export function Thumbnail({ image }: { image?: ImageData }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (image) canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [image]);
  return <canvas ref={canvas} class="small-picture" width={image?.width} height={image?.height} />;
}
