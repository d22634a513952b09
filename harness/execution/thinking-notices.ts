import { counted } from "../base/figures.ts";
import { now } from "../core/clock.ts";
import type { Thought } from "../players/thinking-player.ts";

const FIRST_MS = 3000;
const MOST_MS = 20_000;

/** Tells, less and less often, that a built-in is still thinking, and how far all its threads have got. */
export function thinkingNotices(tell?: (message: string) => void): (thought: Thought) => void {
  const thinkers = new Map<string, { began: number; dueMs: number; steps: number }>();
  return ({ label, steps }) => {
    const thinker = thinkers.get(label) ?? { began: now(), dueMs: FIRST_MS, steps: 0 };
    thinkers.set(label, thinker);
    thinker.steps += steps;
    const ms = now() - thinker.began;
    if (ms < thinker.dueMs) return;
    thinker.dueMs = ms + Math.min(ms, MOST_MS);
    tell?.(
      `${label} is working out its guesses, once for all games: ${counted(thinker.steps, "step")} in ${Math.round(ms / 1000)} s so far`,
    );
  };
}
