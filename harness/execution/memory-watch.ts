import { totalmem } from "node:os";
import { memoryText } from "../base/units.ts";

const LOOK_MS = 100;

/**
 * Says once when this process has grown large, since running out of memory ends it with no chance to explain.
 * Returns the function that stops looking.
 */
export function watchMemory(modules: string[], warn: (message: string) => void): () => void {
  const large =
    process.memoryUsage.rss() + Math.min(2 ** 30, Math.min(totalmem(), process.constrainedMemory() || Infinity) / 3);
  const timer = setInterval(() => {
    let used = 0;
    try {
      used = process.memoryUsage.rss();
    } catch {
      // There is no file descriptor left to ask with, which others will report.
    }
    if (used < large) return;
    clearInterval(timer);
    warn(
      `turneu's process has grown to ${memoryText(used)}, with ${modules.slice(0, 5).join(", ")} inside it. If memory runs out, the whole ` +
        "run ends; resume it with --isolate --memory, so that only the bot's game does",
    );
  }, LOOK_MS);
  return () => clearInterval(timer);
}
