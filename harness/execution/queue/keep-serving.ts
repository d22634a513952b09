import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { atExit } from "../../base/at-exit.ts";
import { HarnessError } from "../../base/errors.ts";
import { killMarked, MARK_VARIABLE } from "../../base/kill.ts";
import { shipped } from "../../base/shipped.ts";
import { parseAddress } from "./address.ts";
import type { ServeOptions } from "./serve.ts";

const LEAVING_MS = 6000;

export type ServerOrders = Pick<ServeOptions, "queue" | "workers" | "allowCode">;
export type ServerNews = { log: string } | { failure: string };

/**
 * Serves a queue from a child process, and starts another if that one dies. A bot that takes its whole process down
 * then fails its own run, instead of ending every worker in turn.
 */
export async function keepServing({ signal, log, ...orders }: ServeOptions): Promise<void> {
  parseAddress(orders.queue);
  while (!signal.aborted) {
    const mark = `${randomUUID()}.`;
    const child = fork(shipped("bundles/queue-server.cjs"), {
      env: { ...process.env, TURNEU_QUEUE: undefined, [MARK_VARIABLE]: mark },
      stdio: ["ignore", 2, 2, "ipc"],
      detached: true,
    });
    let failure: string | undefined;
    child.on("message", (news: ServerNews) => {
      if ("log" in news) log(news.log);
      else failure = news.failure;
    });
    // Sent as a message, since the address may hold a password.
    child.send(orders satisfies ServerOrders);
    const dismiss = () => {
      if (child.connected) child.disconnect();
      setTimeout(() => child.kill("SIGKILL"), LEAVING_MS).unref();
    };
    const callOff = atExit(() => killMarked(mark));
    signal.addEventListener("abort", dismiss);
    const [code, killedBy] = await once(child, "exit");
    signal.removeEventListener("abort", dismiss);
    callOff();
    killMarked(mark);
    if (failure) throw new HarnessError(failure);
    if (signal.aborted) return;
    log(
      `the playing process ${code === 0 ? "had a thread stuck in a bot" : `ended (${killedBy ?? `exit code ${code}`})`}; starting another`,
    );
    await sleep(200);
  }
}
