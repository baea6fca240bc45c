// Everything else that a user waits for.

import { figure, table } from "../lib/markdown.mjs";

const layers = (count, size) => Array(count).fill({ size });
const CASES = {
  Default: [{}, 1500],
  "100,000 points": [{ data: { points: 16_667 }, batch_size: 256 }, 1500],
  "3 × 256": [{ hidden: layers(3, 256), learning_rate: 0.001 }, 100],
  "8 × 512": [{ hidden: layers(8, 512), learning_rate: 0.001 }, 8],
};

const cell = ({ longest, total }) =>
  total > longest ? `${figure(total)} (${figure(longest)})` : total < 0.1 ? "< 0.1" : figure(total);

export default async function waits(session) {
  const columns = [];
  for (const [settings, steps] of Object.values(CASES))
    columns.push(await session.call("waits", settings, steps));
  const rows = Object.keys(columns[0]).map((job) => [job, ...columns.map((times) => cell(times[job]))]);
  const calls = (await session.call("calls")).map(([name, time]) => [name, figure(time)]);
  return [
    table(["Milliseconds (longest part)", ...Object.keys(CASES)], rows),
    table(["From JavaScript", "Milliseconds"], calls),
  ].join("\n\n");
}
