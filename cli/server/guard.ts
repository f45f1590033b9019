import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

export interface Gate {
  port: number;
  token: string;
}

const SECURITY_HEADERS = {
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
};

/**
 * The server can delete files, and any page that the user has open can reach loopback.
 * Returns true if the request may go on; otherwise it has been answered.
 */
export function admit(request: IncomingMessage, response: ServerResponse, { port, token }: Gate): boolean {
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);

  const { host, origin } = request.headers;
  const isOurHost = host === `127.0.0.1:${port}` || host === `localhost:${port}`;
  const address = `http://${host}${request.url}`;
  if (
    !isOurHost ||
    (origin !== undefined && origin !== `http://${host}`) ||
    !request.url?.startsWith("/") ||
    !URL.canParse(address)
  ) {
    return turnAway(
      response,
      403,
      "This request came from somewhere else",
      "The dashboard answers only its own pages, on this machine.",
    );
  }

  // Cookies ignore ports, so two dashboards need two names.
  const cookieName = `stocktake-${port}`;
  const url = new URL(address);
  if (isToken(url.searchParams.get("token"), token)) {
    url.searchParams.delete("token");
    response
      .writeHead(303, { "Set-Cookie": `${cookieName}=${token}; HttpOnly; SameSite=Strict; Path=/`, Location: url.href })
      .end();
    return false;
  }
  const cookies = (request.headers.cookie ?? "").split(";").map((cookie) => cookie.trim().split("="));
  if (cookies.some(([name, value]) => name === cookieName && isToken(value, token))) return true;
  return turnAway(
    response,
    401,
    "Open the link from the terminal",
    "Agent Stocktake prints a new link each time it starts. Your answers so far are saved.",
  );
}

function isToken(given: string | null | undefined, token: string): boolean {
  const [a, b] = [Buffer.from(given ?? ""), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function turnAway(response: ServerResponse, status: number, title: string, advice: string): false {
  response.writeHead(status, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" }).end(
    `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><meta name="viewport" content="width=device-width">
<title>${title}</title><link rel="icon" href="data:,">
<main style="font: 15px/1.6 system-ui; max-width: 32rem; margin: 20vh auto; padding: 0 1.5rem">
<h1 style="font-size: 1.25rem">${title}</h1><p>${advice}</p></main></html>`,
  );
  return false;
}
