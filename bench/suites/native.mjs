// The crate compiled for this processor, beside NumPy on one thread.

import { execFileSync } from "node:child_process";
import { ensurePython } from "../../scripts/lib/python.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { microseconds, ratio, table } from "../lib/markdown.mjs";
import { describe, settingsOf, WORKLOADS } from "../lib/workloads.mjs";

function output(program, args, env) {
  return execFileSync(program, args, {
    cwd: root,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

/** Builds examples/bench.rs, and returns the path of the program. */
function compile(profile) {
  const args = [
    "build",
    "--example",
    "bench",
    "--profile",
    profile,
    "--message-format=json-render-diagnostics",
  ];
  const messages = output("cargo", args, { ...process.env, RUSTFLAGS: "-C target-cpu=native" });
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast((message) => message.executable).executable;
}

export default function native({ quick, timing }) {
  const ours = compile(quick ? "quick" : "release");
  const python = ensurePython();
  // Where these two are set, they hold OpenBLAS back from the best kernel for the processor.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...env } = process.env;
  for (const name of [
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "RAYON_NUM_THREADS",
  ])
    env[name] = "1";

  const rows = Object.entries(WORKLOADS).map(([name, workload]) => {
    const commands = [
      [python, "bench/numpy_peer.py", JSON.stringify(workload)],
      [ours, JSON.stringify(settingsOf(workload))],
    ];
    const best = commands.map(() => Infinity);
    for (let round = 0; round < timing.rounds; round++) {
      for (const [i, [program, ...args]] of commands.entries()) {
        best[i] = Math.min(
          best[i],
          Number.parseFloat(output(program, [...args, String(timing.roundMs)], env)),
        );
      }
    }
    return [
      `**${name}** ${describe(workload)}`,
      ...best.map(microseconds),
      `**${ratio(best[0] / best[1])}**`,
    ];
  });
  return table(["Microseconds per training step", "NumPy, float32", "Spiral Lab", "Against NumPy"], rows);
}
