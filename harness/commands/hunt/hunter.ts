import type { Seed } from "../../../games/random.ts";
import { unlessEndless } from "../../core/endless-game.ts";
import type { NumberedBoards } from "../../core/open-game.ts";
import { type Plan, startUpMs } from "../../core/plan.ts";
import type { Driver } from "../../execution/driver.ts";
import type { PlayedGame } from "../../execution/trial.ts";
import type { RulesSession } from "../../session/session.ts";
import { laterSeed } from "./later-seed.ts";

/** A game that shows what is being hunted, and the seed under which it does so again. */
export interface Caught {
  played: PlayedGame;
  seed: Seed;
}

export interface HuntLimits {
  timeLimitMs: number;
  maxBoards: number;
}

export interface Outcome<Found> {
  caught: Found | undefined;
  tried: { boards: number; games: number };
  isOutOfTime: boolean;
}

/** The first, smallest source gets this many boards at the outset, since a finding on a small board shrinks best. */
const FIRST_LOOK = 64;
const MOST_AT_ONCE = 1024;
/** A user's game may take this long over each board, beside the usual allowance. */
const MS_PER_BOARD = 100;

/** Searches boards and shrinks them. A subclass says what it looks for. */
export abstract class Hunter<Found extends Caught> {
  readonly tried = { boards: 0, games: 0 };
  protected readonly driver: Driver;
  protected readonly session: RulesSession;
  protected readonly plan: Plan;

  constructor(driver: Driver, session: RulesSession, plan: Plan) {
    this.driver = driver;
    this.session = session;
    this.plan = plan;
  }

  /** Makes boards with the game's own code, and stops that if it never returns. */
  private makeBoards(make: () => unknown[], count: number): unknown[] {
    const { game, gamePlan, limits } = this.session;
    return gamePlan.file ? unlessEndless(game.name, startUpMs(limits) + MS_PER_BOARD * count, make) : make();
  }

  /** Finds the first of these boards that shows what is being hunted. */
  abstract try(boards: unknown[], seed: Seed, deadline?: AbortSignal): Promise<Found | undefined>;

  /** Visits every source in turn, with twice the boards at each pass, so that a slow bot still sees them all. */
  async search(sources: NumberedBoards[], maxBoards: number, deadline: AbortSignal): Promise<Found | undefined> {
    const nextNumbers = sources.map(() => 1);
    const firstLook = Math.min(FIRST_LOOK, Math.ceil(maxBoards / sources.length));
    let seed = this.plan.seed;
    for (let size = 1; ; size = Math.min(2 * size, MOST_AT_ONCE)) {
      for (const [index, source] of sources.entries()) {
        const wanted = index === 0 ? Math.max(size, firstLook) : size;
        // The boards of one try share their seed, and so their dice.
        const count = Math.min(this.session.game.rules.hasChance ? 1 : wanted, maxBoards - this.tried.boards);
        if (count <= 0 || (deadline.aborted && this.tried.games > 0)) return undefined;
        const first = nextNumbers[index];
        nextNumbers[index] += count;
        const boards = this.makeBoards(() => Array.from({ length: count }, (_, i) => source.board(first + i)), count);
        boards.sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length);
        const found = await this.try(boards, seed, deadline);
        if (found) return found;
        seed = laterSeed(seed, 1);
      }
    }
  }

  /** Takes simpler boards for as long as one still catches the bot. */
  async shrink(found: Found, deadline: AbortSignal): Promise<Found> {
    const { shrink } = this.session.game.boards;
    let best = found;
    // A simplification that has just failed will mostly fail again. So each pass goes on from the place in the list
    // where the last one succeeded, and starts from the top only once it has reached the end.
    let from = 0;
    while (!deadline.aborted) {
      const simpler = this.makeBoards(() => [...(shrink?.(best.played.board) ?? [])], 0);
      const smaller = await this.try(simpler.slice(from), best.seed, deadline);
      if (!smaller && from === 0) break;
      from = smaller ? from + smaller.played.index : 0;
      best = smaller ?? best;
    }
    return best;
  }

  /**
   * Searches, and then shrinks what it has caught. Each step has the whole time limit. `tried` counts only the search.
   */
  async searchAndShrink(sources: NumberedBoards[], { maxBoards, timeLimitMs }: HuntLimits): Promise<Outcome<Found>> {
    const searchDeadline = AbortSignal.timeout(timeLimitMs);
    const found = await this.search(sources, maxBoards, searchDeadline);
    const tried = { ...this.tried };
    if (!found) return { caught: undefined, tried, isOutOfTime: searchDeadline.aborted };
    const shrinkDeadline = AbortSignal.timeout(timeLimitMs);
    return { caught: await this.shrink(found, shrinkDeadline), tried, isOutOfTime: shrinkDeadline.aborted };
  }

  /** Plays one given board, with the session's seed. */
  async playOnly(board: [unknown]): Promise<Outcome<Found>> {
    return { caught: await this.try(board, this.session.seed), tried: this.tried, isOutOfTime: false };
  }
}
