// A plain static server for this machine alone. It adds no special headers: the site needs none.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const HOST = "127.0.0.1";
const SITE = fileURLToPath(new URL("../dist", import.meta.url));

/**
 * @param {{ folder?: string, port?: number, base?: string, images?: string }} [options] Port 0 is any free port.
 *   `base` is the path that the folder appears under, with a slash at each end.
 *   `images` is a folder to serve as images/, since the npm package leaves the image sets out.
 */
export async function serve({ folder = SITE, port = 0, base = "/", images } = {}) {
  // `dev` looks files up on each request and has the browser revalidate, so a rebuild shows at once.
  /** @param {string} path */
  const filesIn = (path) => sirv(path, { dev: true, etag: true });
  const mounts = [{ path: base, sendFile: filesIn(folder) }];
  if (images) mounts.unshift({ path: `${base}images/`, sendFile: filesIn(images) });
  const server = createServer((request, response) => {
    const mount = mounts.find(({ path }) => request.url?.startsWith(path));
    if (!mount) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url?.slice(mount.path.length - 1);
    mount.sendFile(request, response);
  });
  await once(server.listen(port, HOST), "listening");

  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://${HOST}:${address.port}${base}`,
    server,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
