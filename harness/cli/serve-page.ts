import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError, messageOf } from "../../games/input-error.ts";
import { codeOf, plainCause } from "../base/errors.ts";
import { now } from "../core/clock.ts";

const LOOPBACK = "127.0.0.1";
const FRESH_MS = 1000;
/** Drawing a page holds up the games, so it takes a tenth of the time at most. */
const PATIENCE = 9;

/** Serves one page, to this machine alone. Port 0 is any free one. */
export async function servePage(port: number, draw: () => Promise<string>): Promise<{ url: string; close(): void }> {
  let page: { text: Promise<string>; until: number } | undefined;
  function current(): Promise<string> {
    if (page && now() < page.until) return page.text;
    const began = now();
    const drawn = { text: draw(), until: Infinity };
    const age = () => (drawn.until = now() + Math.max(FRESH_MS, PATIENCE * (now() - began)));
    drawn.text.then(age, age);
    page = drawn;
    return drawn.text;
  }

  const server = createServer(async ({ method, url, headers }, response) => {
    const answer = (status: number, type: string, text: string) =>
      response
        .writeHead(status, {
          "Content-Type": `text/${type}; charset=utf-8`,
          "Cache-Control": "no-store",
          "X-Content-Type-Options": "nosniff",
          Allow: "GET, HEAD",
        })
        .end(text);
    // Another site's page can reach loopback through a name of its own, but then sends that name.
    if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? ""))
      return answer(403, "plain", "This page is only for localhost.\n");
    if (method !== "GET" && method !== "HEAD") return answer(405, "plain", "This page is read-only.\n");
    if (url?.split("?")[0] !== "/") return answer(404, "plain", "There is only one page, at /.\n");
    return current().then(
      (text) => answer(200, "html", text),
      (error: unknown) => answer(500, "plain", `${messageOf(error)}\n`),
    );
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
    throw new InputError(
      `cannot serve on port ${port}: ${codeOf(error) === "EADDRINUSE" ? "it is in use" : plainCause(error)}; choose another with --port`,
    );
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
