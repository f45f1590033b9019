import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { StocktakeError, systemCodeOf } from "@/lib/model/base/errors";

const DEFAULT_PORT = 4870;
const PORTS_TO_TRY = 20;

/** On loopback alone. A busy default moves on to a free port; one that was asked for does not. */
export async function listen(server: Server, asked: number | undefined): Promise<number> {
  const defaults = Array.from({ length: PORTS_TO_TRY }, (_, offset) => DEFAULT_PORT + offset);
  let cause: unknown;
  for (const port of asked === undefined ? [...defaults, 0] : [asked]) {
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      cause = error;
    }
  }
  const why = systemCodeOf(cause) === "EADDRINUSE" ? "is in use" : `cannot be opened (${systemCodeOf(cause)})`;
  throw new StocktakeError("usage", `Port ${asked ?? DEFAULT_PORT} ${why}. Choose another, or give --port 0 for any.`, {
    cause,
  });
}
