import { unlessEndless } from "../../core/endless-game.ts";
import type { OpenGame } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { type PlayedGame, playEach, seatingsOfFirst } from "../../execution/collect-games.ts";
import type { Executor } from "../../execution/executor.ts";
import type { ChosenGame } from "../../session/choose-game.ts";

/** A game in which the bot went wrong, and the seed under which it does so again. */
export interface Failing {
  played: PlayedGame;
  seed: number;
}

/** The first, smallest source gets more boards at the outset, since a small catch shrinks best. */
const FIRST_LOOK = 64;

/** Tries boards on the plan's first entrant, from both seats and against all the others. */
export class Hunter {
  readonly tried = { boards: 0, games: 0 };
  private readonly executor: Executor;
  private readonly game: ChosenGame;
  private readonly plan: Plan;

  constructor(executor: Executor, game: ChosenGame, plan: Plan) {
    this.executor = executor;
    this.game = game;
    this.plan = plan;
  }

  /** For `boards` boards from the game's own code, which may take a moment over each. */
  private inTime<T>(work: () => T, boards: number): T {
    const { name, patienceMs, plan } = this.game;
    return plan.file ? unlessEndless(name, patienceMs + 100 * boards, work) : work();
  }

  /** The first of these boards on which it makes a mistake or a fault. */
  async try(boards: unknown[], seed: number, deadline?: AbortSignal): Promise<Failing | undefined> {
    const { plan, game } = this;
    const seatings = seatingsOfFirst(plan, game);
    for await (const played of playEach(this.executor, game, { plan, boards, seatings, fixedSeed: seed })) {
      this.tried.games++;
      if (played.seating === seatings[0]) this.tried.boards++;
      if (played.regret > 0 || played.fault?.entrant === 0) return { played, seed };
      // Only between games: a move that never ends must be caught, not run out the clock.
      if (deadline?.aborted) break;
    }
    return undefined;
  }

  /** Visits every source in turn, with twice the boards each time round, so that a slow bot still sees them all. */
  async search(sources: OpenGame[], maxBoards: number, deadline: AbortSignal): Promise<Failing | undefined> {
    const next = sources.map(() => 1);
    let seed = this.plan.seed;
    for (let size = 1; ; size = Math.min(2 * size, 1024)) {
      for (const [index, source] of sources.entries()) {
        const wanted = index === 0 ? Math.max(size, Math.min(FIRST_LOOK, Math.ceil(maxBoards / sources.length))) : size;
        // The boards of one try share their seed, and so their dice.
        const count = Math.min(this.game.rules.hasChance ? 1 : wanted, maxBoards - this.tried.boards);
        if (count <= 0 || (deadline.aborted && this.tried.games > 0)) return undefined;
        const boards = this.inTime(() => Array.from({ length: count }, () => source.board(next[index]++)), count);
        boards.sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length);
        const found = await this.try(boards, seed++ % 2 ** 32, deadline);
        if (found) return found;
      }
    }
  }

  /** Takes simpler boards for as long as one still catches the bot. */
  async shrink(found: Failing, deadline: AbortSignal): Promise<Failing> {
    let best = found;
    // Steps that have just failed mostly fail again, so carry on from the one that worked before starting over.
    for (let from = 0; !deadline.aborted; ) {
      const simpler = this.inTime(() => [...(this.game.boards.shrink?.(best.played.board) ?? [])], 0);
      const smaller = await this.try(simpler.slice(from), best.seed, deadline);
      if (!smaller && from === 0) break;
      from = smaller ? from + smaller.played.index : 0;
      best = smaller ?? best;
    }
    return best;
  }
}
