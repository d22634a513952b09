// Serves one page on loopback, and pushes its changes to the open browsers as server-sent events.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../games/input-error.ts";
import { codeOf, plainCause } from "../base/errors.ts";
import { now } from "../core/clock.ts";
import type { LiveUpdate } from "../present/report/live-page.ts";

const LOOPBACK = "127.0.0.1";
const UPDATE_MS = 1000;
/** When it closes, the server waits at most this long for a browser to connect, and again for it to take the last update. */
const GRACE_MS = 1000;
const POLL_MS = 20;

function begin(response: ServerResponse, status: number, type: string): ServerResponse {
  return response.writeHead(status, {
    "Content-Type": `text/${type}; charset=utf-8`,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    Allow: "GET, HEAD",
  });
}

async function waitBriefly(isOver: () => boolean): Promise<void> {
  const deadline = now() + GRACE_MS;
  while (!isOver() && now() < deadline) await sleep(POLL_MS);
}

export class PageServer {
  private readonly server = createServer((request, response) => this.answer(request, response));
  private readonly current: () => Promise<LiveUpdate>;
  /** Each open stream of events, with the page that it was last sent. */
  private readonly readers = new Map<ServerResponse, string | undefined>();
  /** When the page was last fetched by a browser that has not opened its stream yet. */
  private loadingSince = -Infinity;
  private timer: NodeJS.Timeout | undefined;

  /** `current` is called only while somebody reads the page. */
  constructor(current: () => Promise<LiveUpdate>) {
    this.current = current;
  }

  /** Returns the page's address. Port 0 is any free one. */
  async listen(port: number): Promise<string> {
    await once(this.server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
      const cause = codeOf(error) === "EADDRINUSE" ? "it is in use" : plainCause(error);
      throw new InputError(`cannot serve on port ${port}: ${cause}; choose another with --port`);
    });
    this.timer = setInterval(() => this.push(), UPDATE_MS);
    return `http://${LOOPBACK}:${(this.server.address() as AddressInfo).port}/`;
  }

  /** Sends every reader a last update, and closes the server. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    await waitBriefly(() => now() - this.loadingSince > GRACE_MS);
    await this.push({ isLast: true });
    await waitBriefly(() => this.readers.size === 0);
    this.server.close().closeAllConnections();
  }

  private async answer({ method, url, headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const refuse = (status: number, text: string) => void begin(response, status, "plain").end(`${text}\n`);
    // Another site's page can reach loopback through a name of its own, but then sends that name.
    if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? "")) {
      return refuse(403, "This page is only for localhost.");
    }
    if (method !== "GET" && method !== "HEAD") return refuse(405, "This page is read-only.");
    const path = url?.split("?")[0];
    if (path === "/events" && method === "GET") return this.addReader(response);
    if (path !== "/") return refuse(404, "There is only one page, at /.");
    try {
      const { page } = await this.current();
      begin(response, 200, "html").end(page);
      this.loadingSince = now();
    } catch (error) {
      refuse(500, messageOf(error));
    }
  }

  private addReader(response: ServerResponse): Promise<void> {
    begin(response, 200, "event-stream").write(`retry: ${UPDATE_MS}\n\n`);
    this.loadingSince = -Infinity;
    this.readers.set(response, undefined);
    response.on("close", () => this.readers.delete(response));
    return this.push();
  }

  private async push({ isLast = false } = {}): Promise<void> {
    if (this.readers.size === 0) return;
    // A page that cannot be drawn must not stop the games. Its readers are told why it is out of date.
    const update = await this.current().catch((error: unknown) => ({ problem: messageOf(error) }));
    for (const [reader, lastPage] of this.readers) {
      // A browser that has stopped reading misses updates, so that they do not pile up in memory.
      if (reader.writableEnded || (reader.writableNeedDrain && !isLast)) continue;
      const page = "page" in update ? update.page : lastPage;
      reader.write(`data: ${JSON.stringify({ ...update, page: page === lastPage ? undefined : page })}\n\n`);
      this.readers.set(reader, page);
      if (isLast) reader.end();
    }
  }
}
