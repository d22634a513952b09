import type { Game, Rules, WhoMoves } from "../game.ts";
import { BrokenGame, quoted } from "../input-error.ts";
import { copyOf, looksSame } from "../plain-data.ts";
import { seededRandom } from "../random.ts";

/** Catches a `clone` or a `key` that is plainly wrong, from the positions that it is shown. */
export class ShortcutCheck {
  private readonly name: string;
  private readonly rules: Rules;
  private readonly players: number;
  /** For each key, this holds the first state that had it and what can be seen of that state's future. */
  private readonly seen = new Map<string | number, { state: string; future: string }>();

  constructor({ name, players }: Game, rules: Rules) {
    this.name = name;
    this.players = players;
    this.rules = rules;
  }

  /** `played` is about to be played in `state`, which is left as it is. */
  look(state: unknown, played: unknown): void {
    this.checkClone(state, played);
    this.checkKey(state);
  }

  private checkClone(state: unknown, played: unknown): void {
    const { clone, play } = this.rules;
    if (!clone) return;
    const before = copyOf(state);
    const copy = clone(state);
    if (!looksSame(copy, before))
      throw new BrokenGame(`the game ${this.name}: clone() gives something other than a copy of the state`);
    play(copy, copyOf(played), seededRandom(1));
    if (!looksSame(state, before)) {
      throw new BrokenGame(
        `the game ${this.name}: clone() leaves a part shared, so a move in the copy changes the original`,
      );
    }
  }

  private checkKey(state: unknown): void {
    const { key } = this.rules;
    if (!key) return;
    const own = key(state);
    if (own !== key(copyOf(state)))
      throw new BrokenGame(`the game ${this.name}: key() gives different results for the same state`);
    const now = { state: JSON.stringify(state), future: this.futureOf(state) };
    const known = this.seen.get(own) ?? now;
    this.seen.set(own, known);
    if (known.future === now.future) return;
    const [one, other] = [known, now].map((each) => quoted(each.state, 150).slice(1, -1));
    throw new BrokenGame(
      `the game ${this.name}: key() gives ${quoted(String(own))} for states that go on differently: ${one} and ${other}`,
    );
  }

  private leadsIn(state: unknown): string[] {
    const { rules, players } = this;
    const base = players > 1 ? rules.score(state, players - 1) : 0;
    return Array.from({ length: players }, (_, seat) => (rules.score(state, seat) - base).toFixed(9));
  }

  /** Lists the moves or the outcomes that can come next. Simultaneous moves are not tried. */
  private branchesOf(state: unknown, who: WhoMoves): unknown[] {
    const { moves, chance } = this.rules;
    if (who === "chance") return chance?.(state).map(([outcome]) => outcome) ?? [];
    return typeof who === "number" ? Array.from(moves?.(state, who) ?? []) : [];
  }

  /** Says who moves and which keys can follow. Their order is left out, since mirror images may share a key. */
  private futureOf(state: unknown): string {
    const { rules } = this;
    const who = rules.turn(state);
    const ends = this.branchesOf(state, who).map((played) => {
      const next = rules.play(copyOf(state), played, seededRandom(1));
      return rules.turn(next) === null ? `the end, ${this.leadsIn(next)}` : rules.key?.(next);
    });
    return JSON.stringify([who, [...new Set(ends)].sort()]);
  }
}
