// Serves the demo on this machine only. `npm run demo` runs it.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/** @param {string} path */
const nearby = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {Record<string, string>} [others] More folders to serve, or other ones, by the path that they get. */
export async function serve(others = {}) {
  const folders = {
    "/tabor-web": nearby("../dist"),
    "/node_modules": nearby("../../../node_modules"),
    "/samples": nearby("../../../samples"),
    ...others,
  };
  const mounts = [...Object.entries(folders), ["", nearby(".")]].map(([path, folder]) => ({
    path,
    send: sirv(folder, { dev: true }),
  }));
  const server = createServer((request, response) => {
    const { path, send } = mounts.find(({ path }) => request.url?.startsWith(`${path}/`)) ?? mounts[mounts.length - 1];
    request.url = request.url?.slice(path.length);
    send(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, address: `http://127.0.0.1:${port}/` };
}

if (process.argv[1] === nearby("serve.js")) {
  console.log((await serve()).address);
}
