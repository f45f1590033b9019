import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import type Next from "next";
import { z } from "zod";
import { packageRoot } from "@/db/package-root";
import { StocktakeError } from "@/lib/model/base/errors";

export type Handler = (request: http.IncomingMessage, response: http.ServerResponse) => Promise<void>;

const serverFilesSchema = z.object({ config: z.record(z.string(), z.unknown()) });

/** Next's own server would change directory and listen on every interface, so ours hosts the app instead. */
export async function loadWebApp(port: number): Promise<Handler> {
  const dir = path.join(packageRoot(), "dist", "web");
  const serverFiles = path.join(dir, ".next", "required-server-files.json");
  if (!fs.existsSync(serverFiles))
    throw new StocktakeError("not-found", "The dashboard is not built. Run `npm run build`.");
  const { config } = serverFilesSchema.parse(JSON.parse(fs.readFileSync(serverFiles, "utf8")));
  // This variable is private to Next, which is why its version is pinned exactly.
  Object.assign(process.env, { NODE_ENV: "production", __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config) });

  const next: typeof Next = createRequire(path.join(dir, "index.js"))("next");
  // Next hangs its upgrade handler on the server that it is given. This one never listens, so nothing gets round the guard.
  const app = next({ dev: false, dir, hostname: "127.0.0.1", port, httpServer: http.createServer() });
  // It announces its config on stdout, where a script expects the link and nothing else.
  const { log } = console;
  console.log = () => undefined;
  await app.prepare().finally(() => Object.assign(console, { log }));
  return app.getRequestHandler();
}
