import { once } from "node:events";
import http from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { watchTraffic } from "./traffic";

async function holdRequest(traffic, method) {
  const server = http.createServer(traffic.note).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  fetch(`http://127.0.0.1:${server.address().port}`, { method }).catch(() => null);
  const [, response] = await once(server, "request");
  return response;
}

const race = (lull) => Promise.race([lull.then(() => "goes on"), nextTurn("waits")]);

it("holds other work back until a page is sent", async () => {
  const traffic = watchTraffic(600_000);
  const response = await holdRequest(traffic, "GET");
  const lull = traffic.awaitLull();
  expect(await race(lull)).toBe("waits");
  response.end();
  await lull;
  expect(await race(traffic.awaitLull())).toBe("goes on");
});

it("does not hold it back for an action", async () => {
  const traffic = watchTraffic(600_000);
  await holdRequest(traffic, "POST");
  expect(await race(traffic.awaitLull())).toBe("goes on");
});

it("lets it go on when a page never ends", async () => {
  const traffic = watchTraffic(1);
  const response = await holdRequest(traffic, "GET");
  await traffic.awaitLull();
  expect(response.writableEnded).toBe(false);
});
