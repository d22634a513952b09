import type { Reason } from "../core/fault.ts";
import { hasForfeited } from "../core/game-record.ts";
import { labelsOf } from "../core/tournament.ts";
import { bestScores, isMeasuredByBest, worstGames } from "../results/worst-games.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { type Traces, tracesOf } from "./referee-replay.ts";
import { boardsOf } from "./replay.ts";

const GAMES_EACH = 5;

/** One of an entrant's worst games. */
export interface WorstGame extends Traces {
  strategy: string;
  game: number;
  board: number;
  opponents: string[];
  score: number | null;
  /** The other seats' scores or, for one player, the best score of any entrant on that board. */
  against: number[];
  regret: number | null;
  /** This is null unless the entrant forfeited. */
  forfeit: Reason | null;
}

const known = (figure: number | undefined) => (figure === undefined || Number.isNaN(figure) ? null : figure);

/** Lists each entrant's worst games. In a game of rules, all boards follow from the run's one seed. */
export function listWorstGames(stored: StoredGames): WorstGame[] {
  const labels = labelsOf(stored.plan);
  const worst = worstGames(stored, GAMES_EACH);
  const boards = boardsOf(stored, worst.flat());
  const best = isMeasuredByBest(stored) ? bestScores(stored) : undefined;
  return worst.flatMap((rows, entrant) =>
    rows.map((row) => {
      const seat = row.entrants.indexOf(entrant);
      const against = best ? [best[row.board]] : row.scores.toSpliced(seat, 1);
      const traces =
        stored.game.kind === "rules"
          ? { seed: stored.plan.seed, logs: [] }
          : tracesOf(stored, row, boards.get(row.board));
      return {
        strategy: labels[entrant],
        game: row.game,
        board: row.board,
        opponents: row.entrants.toSpliced(seat, 1).map((other) => labels[other]),
        score: known(row.scores[seat]),
        against: against.filter(Number.isFinite),
        regret: known(row.regrets[seat]),
        forfeit: hasForfeited(row.forfeits, seat) ? row.reason : null,
        ...traces,
      };
    }),
  );
}
