import http from "node:http";
import { expect, test } from "./support/test";

function ask(server, route, { method = "GET", headers = {} } = {}) {
  return new Promise((resolve, reject) => {
    const request = http.request(server.origin, { path: route, method, headers }, (response) =>
      resolve(response.resume()),
    );
    request.on("error", reject).end();
  });
}

test("only the holder of the link gets in, and only from our own pages", { tag: "@core" }, async ({ box }) => {
  const server = await box.serve();
  const { port, search } = new URL(server.link);
  expect(server.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);

  const traded = await ask(server, `/${search}`);
  expect(traded.statusCode).toBe(303);
  expect(traded.headers.location).toBe(`${server.origin}/`);
  expect(traded.headers["set-cookie"][0]).toMatch(new RegExp(`^stocktake-${port}=.*; HttpOnly; SameSite=Strict`));
  const cookie = traded.headers["set-cookie"][0].split(";")[0];

  const admitted = await ask(server, "/", { headers: { cookie } });
  expect(admitted.statusCode).toBe(200);
  expect(admitted.headers["x-frame-options"]).toBe("DENY");
  expect(admitted.headers["content-security-policy"]).toContain("frame-ancestors 'none'");

  const cases = [
    [401, "/", {}],
    [401, "/icon.svg", {}],
    [401, "/?token=wrong", {}],
    [401, "/", { headers: { cookie: `stocktake-${port}=wrong` } }],
    [401, "/", { method: "POST" }],
    [401, "/", { headers: { connection: "upgrade", upgrade: "websocket" } }],
    [403, "/", { headers: { cookie, host: `rebound.test:${port}` } }],
    [403, `/${search}`, { headers: { host: "rebound.test" } }],
    [403, "/", { method: "POST", headers: { cookie, origin: "http://other.test" } }],
    [403, "/", { method: "POST", headers: { cookie, origin: "http://127.0.0.1:1" } }],
    [403, "/", { method: "POST", headers: { cookie, origin: "null" } }],
    [200, "/", { headers: { cookie, host: `localhost:${port}` } }],
  ];
  for (const [status, route, options] of cases) {
    expect((await ask(server, route, options)).statusCode, `${route} ${JSON.stringify(options)}`).toBe(status);
  }
});

test("without the link, the page says where to find it", { tag: "@core" }, async ({ page, box }) => {
  await page.goto((await box.serve()).origin);
  await expect(page.getByRole("heading")).toHaveText("Open the link from the terminal");
});

test("a busy port or a missing folder is one plain line", { tag: "@core" }, async ({ box }) => {
  const { port } = new URL((await box.serve()).link);
  const busy = box.run("--no-open", "--port", port);
  expect(busy).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(`Port ${port} is in use`) });
  expect(box.run("nowhere")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^.*nowhere does not exist\..*\n$/),
  });
});
