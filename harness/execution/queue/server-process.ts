// The process that `turneu worker` keeps running. It leaves when its parent lets go of it, or dies.

import { messageOf } from "../../../games/input-error.ts";
import { exitNow } from "../../base/exit.ts";
import type { ServerNews, ServerOrders } from "./keep-serving.ts";
import { serve } from "./serve.ts";

const dismissal = new AbortController();
const tell = (news: ServerNews) =>
  new Promise((resolve) => (process.connected ? process.send?.(news, resolve) : resolve(undefined)));

process.once("disconnect", () => dismissal.abort());
process.once("message", async (orders: ServerOrders) => {
  try {
    await serve({ ...orders, signal: dismissal.signal, log: (log) => void tell({ log }) });
  } catch (error) {
    await tell({ failure: messageOf(error) });
  }
  exitNow(0);
});
if (!process.connected) exitNow(0);
