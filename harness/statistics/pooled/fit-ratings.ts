import { InputError, quoted } from "../../../games/input-error.ts";
import type { Estimate } from "../interval.ts";
import { GamePool } from "./game-pool.ts";
import { ratePool } from "./rate-pool.ts";
import { ALONE, sampleKey, shelfInMemory } from "./samples.ts";

export interface RatedGame {
  /** The player who moved first. */
  first: string;
  second: string;
  /** The points of `first`: 1, 0.5 or 0. */
  score: number;
  /** Games with the same board or opening count as one sample. A game without one is a sample by itself. */
  board?: string | number | null;
}

export interface FitOptions {
  /** The player whose rating is 0. Without one, the ratings have a mean of 0. */
  anchor?: string;
  /** If this is set, no advantage of moving first is fitted. */
  ignoreSeats?: boolean;
}

/** An estimate in Elo with its 95% interval. The ends are null with fewer than ten samples. */
export interface EloEstimate {
  elo: number;
  low: number | null;
  high: number | null;
}

export interface FittedRatings {
  /** The strongest player comes first. */
  ratings: (EloEstimate & { name: string })[];
  /** The advantage of moving first. It is fitted only where the seats are not balanced. */
  advantage: EloEstimate | null;
}

const inElo = ({ value, low, high }: Estimate): EloEstimate => ({ elo: value, low: low ?? null, high: high ?? null });

function addGame(pool: GamePool, { first, second, score, board }: RatedGame): void {
  const which = `game ${pool.results + 1}`;
  if (typeof first !== "string" || typeof second !== "string" || first === second) {
    throw new InputError(`${which} needs the names of two different players, as first and second`);
  }
  if (score !== 0 && score !== 0.5 && score !== 1)
    throw new InputError(`${which} has the score ${score}, not 1, 0.5 or 0`);
  const hasBoard = board !== undefined && board !== null && board !== "";
  const sample = hasBoard ? sampleKey(String(board)) : ALONE;
  pool.add(pool.player(first), pool.player(second), 2 * score, true, sample);
}

/**
 * Rates games from anywhere, as `turneu rate` does. It throws an InputError if some players are not connected by games.
 */
export function fitRatings(games: Iterable<RatedGame>, { anchor, ignoreSeats }: FitOptions = {}): FittedRatings {
  const pool = new GamePool(shelfInMemory());
  for (const game of games) addGame(pool, game);
  if (anchor !== undefined && !pool.names.includes(anchor))
    throw new InputError(`the anchor ${quoted(anchor)} has no game`);
  const { group, ratings, advantage } = ratePool(pool, {
    anchor: anchor === undefined ? undefined : { player: pool.player(anchor), elo: 0 },
    ignoresSeats: ignoreSeats,
  });
  const named = ratings.map((rating, place) => ({ name: pool.names[group[place]], ...inElo(rating) }));
  return { ratings: named.sort((one, other) => other.elo - one.elo), advantage: advantage ? inElo(advantage) : null };
}
