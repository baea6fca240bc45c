import { type Size, useDrawing } from "../../draw/canvas.ts";
import { useQuery } from "../../engine/queries.ts";
import { neuronScale, palette, plane, subject, view } from "../../state/display.ts";

/** The share of the picture's height that the neuron's curve may take. */
const REACH = 0.85;

/** Where the big picture is a curve: the neuron that is pointed at, with zero at half height. */
export function NeuronCurve({ size }: { size: Size }) {
  const neuron = subject.value === "prediction" ? null : subject.value.neuron;
  const count = Math.ceil(size.width / 2);
  const curve = useQuery(
    "neuron_curve",
    neuron && [plane.value, view.value, neuron.column, neuron.index, count],
  );

  const canvas = useDrawing(size, (context) => {
    const { width, height } = size;
    const values = curve.value;
    if (!values) return;
    const scale = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6);
    neuronScale.value = scale;
    const { positive, background, negative } = palette.value;
    const shades = context.createLinearGradient(0, (height * (1 - REACH)) / 2, 0, (height * (1 + REACH)) / 2);
    for (const [stop, color] of [positive, background, negative].entries())
      shades.addColorStop(stop / 2, color);

    context.beginPath();
    values.forEach((value, index) => {
      context.lineTo((width * index) / (values.length - 1), (height / 2) * (1 - (REACH * value) / scale));
    });
    Object.assign(context, { strokeStyle: positive, fillStyle: shades, lineWidth: 1.5, globalAlpha: 0.6 });
    context.stroke();
    context.lineTo(width, height / 2);
    context.lineTo(0, height / 2);
    context.fill();
  });
  return <canvas ref={canvas} class="neuron-curve" />;
}
