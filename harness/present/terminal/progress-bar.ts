import { performance } from "node:perf_hooks";
import { SingleBar } from "cli-progress";
import { amount, fixed } from "../../base/figures.ts";
import type { RunProgress } from "../../commands/run/play-stages.ts";

const BAR_WIDTH = 24;

/** cli-progress ends by jumping to where it began, which is the wrong line once the user has pressed Enter. */
const WITHOUT_JUMPS = new Proxy(process.stderr, {
  get: (stream, member) =>
    member === "write"
      ? (text: string) => ["\x1b7", "\x1b8"].includes(text) || stream.write(text)
      : Reflect.get(stream, member),
});

function timeLeft(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)}s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${fixed(seconds / 3600, 1)} h`;
}

export const barOf = (share: number) => "█".repeat(Math.round(BAR_WIDTH * Math.min(share, 1))).padEnd(BAR_WIDTH, "░");

function describe({ games, plannedGames, test }: RunProgress, rate: number): string {
  const speed = rate > 0 ? `, ${amount(rate)} games/s` : "";
  if (test) {
    const share = Math.min(Math.max((test.llr - test.lower) / (test.upper - test.lower), 0), 1);
    const at = Math.round(share * (BAR_WIDTH - 1));
    const scale = `${"─".repeat(at)}●${"─".repeat(BAR_WIDTH - 1 - at)}`;
    return `${fixed(test.lower, 2)} ${scale} ${fixed(test.upper, 2)}  ratio ${fixed(test.llr, 2)}, ${fixed(games / 2)} pairs${speed}`;
  }
  return `${barOf(games / plannedGames)}  ${fixed(games)} / ${fixed(plannedGames)}${speed}${rate > 0 ? `, ${timeLeft((plannedGames - games) / rate)} left` : ""}`;
}

/** One line on stderr, and nothing at all unless that is a terminal. */
export class ProgressBar {
  private bar: SingleBar | undefined;
  private first: { games: number; at: number } | undefined;

  update(progress: RunProgress): void {
    this.first ??= { games: progress.games, at: performance.now() };
    this.show(describe(progress, (1000 * (progress.games - this.first.games)) / (performance.now() - this.first.at)));
  }

  show(line: string): void {
    if (!process.stderr.isTTY) return;
    if (!this.bar) {
      // `linewrap: true` has it cut long lines itself, leaving the terminal's modes alone in case we are killed.
      this.bar = new SingleBar({
        format: "{line}",
        stream: WITHOUT_JUMPS,
        clearOnComplete: true,
        linewrap: true,
        gracefulExit: false,
      });
      this.bar.start(Number.MAX_SAFE_INTEGER, 0, { line });
    }
    this.bar.update(0, { line });
  }

  /** The next update draws it again. */
  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
