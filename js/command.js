// The `spiral-lab` command, which is also the last step of `npm start`.

import { statSync } from "node:fs";
import { parseArgs } from "node:util";

const DEFAULT_PORT = 8080;

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(message);
  process.exit(1);
}

/**
 * @param {string} command how the user started us, for the help text
 * @returns {{ port?: number, images?: string }}
 */
export function readOptions(command) {
  const usage = `Usage: ${command} [--port N] [--images FOLDER]
Serves Spiral Lab on 127.0.0.1: on port N, or else on ${DEFAULT_PORT} or, if that is taken, any free port.
The npm package has no Digits or Clothes. FOLDER is a copy of public/images from the repository.`;

  let values;
  try {
    ({ values } = parseArgs({
      options: {
        port: { type: "string" },
        images: { type: "string" },
        help: { type: "boolean", short: "h" },
      },
    }));
  } catch (error) {
    refuse(`${/** @type {Error} */ (error).message}\n${usage}`);
  }
  if (values.help) {
    console.log(usage);
    process.exit(0);
  }
  const { images } = values;
  if (images !== undefined && !statSync(images, { throwIfNoEntry: false })?.isDirectory()) {
    refuse(`--images must be a folder, and "${images}" is not one.`);
  }
  if (values.port === undefined) return { images };
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) {
    refuse(`--port must be a whole number from 0 to 65535, not "${values.port}".`);
  }
  return { port: Number(values.port), images };
}

/** @param {{ port?: number, images?: string }} options */
export async function serveLab({ port, images }) {
  // Imported late, since `npm start` reads its options before it has installed the server's package.
  const { serve } = await import("./server.js");
  try {
    // A steady port is worth trying first: the browser keeps saved experiments by address.
    const { url } = await serve({ port: port ?? DEFAULT_PORT, images }).catch((error) => {
      if (port === undefined && error.code === "EADDRINUSE") return serve({ images });
      throw error;
    });
    console.log(`Spiral Lab is at ${url} (Ctrl+C stops it)`);
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    refuse(code === "EADDRINUSE" ? `Port ${port} is in use. Choose another with --port.` : message);
  }
}
