import { hasForfeited } from "../core/game-record.ts";
import { bestOther, percentOfBest } from "../core/scoresheet.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { readGames, type StoredGame } from "../store/read-games.ts";

interface RatedGame {
  game: StoredGame;
  regret: number;
  /** This is how far the seat ended behind the best of the others. */
  shortfall: number;
}

function isWorse(regret: number, shortfall: number, than: RatedGame): boolean {
  return regret === than.regret ? shortfall > than.shortfall : regret > than.regret;
}

/** Keeps the few worst games that it is offered. Of equally bad games, the earliest stay. */
class Worst {
  private readonly kept: RatedGame[] = [];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  offer(game: StoredGame, regret: number, shortfall: number): void {
    const { kept } = this;
    let place = kept.length;
    while (place > 0 && isWorse(regret, shortfall, kept[place - 1])) place--;
    if (place === this.size) return;
    kept.splice(place, 0, { game, regret, shortfall });
    kept.length = Math.min(kept.length, this.size);
  }

  get games(): StoredGame[] {
    return this.kept.map(({ game }) => game);
  }
}

/** The best score that anyone finished with on each board of a one-player game, by the board's number. */
export function bestScores(stored: StoredGames): number[] {
  const better = stored.game.measure.best === "lowest" ? Math.min : Math.max;
  const best: number[] = [];
  for (const { board, scores, forfeits } of readGames(stored)) {
    if (forfeits === 0) best[board] = better(best[board] ?? scores[0], scores[0]);
  }
  return best;
}

/** Without a solver, someone who plays alone is measured against the others, since boards differ in what they allow. */
export const isMeasuredByBest = ({ game, plan }: StoredGames) =>
  game.seating.kind === "solo" && !game.hasSolver && plan.entrants.length > 1;

function lossAgainst(best: number, score: number): number {
  return Math.min(best, score) >= 0 ? 100 - percentOfBest(score, best) : Math.abs(best - score);
}

/** Each entrant's worst games, the worst first. Its first forfeit comes before all others. */
export function worstGames(stored: StoredGames, gamesEach: number): StoredGame[][] {
  const sign = stored.game.measure.best === "lowest" ? -1 : 1;
  const best = isMeasuredByBest(stored) ? bestScores(stored) : undefined;
  const worst = stored.plan.entrants.map(() => new Worst(gamesEach));
  const firstForfeits: StoredGame[] = [];
  for (const game of readGames(stored)) {
    const { board, entrants, scores, regrets, forfeits } = game;
    const gains = scores.map((score) => sign * score);
    for (const [seat, entrant] of entrants.entries()) {
      if (hasForfeited(forfeits, seat)) firstForfeits[entrant] ??= game;
      if (hasForfeited(forfeits, seat) || Number.isNaN(scores[seat])) continue;
      const regret = best ? lossAgainst(best[board], scores[seat]) : regrets[seat] || 0;
      worst[entrant].offer(game, regret, bestOther(gains, seat) - gains[seat]);
    }
  }
  return worst.map(({ games }, entrant) => {
    const forfeit = firstForfeits[entrant];
    return forfeit ? [forfeit, ...games].slice(0, gamesEach) : games;
  });
}
