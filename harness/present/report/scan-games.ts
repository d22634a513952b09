import { PairTotals, pairReader } from "../../commands/run/pair-totals.ts";
import { hasForfeited } from "../../core/game-record.ts";
import { itemSize, writeItem } from "../../core/meeting.ts";
import { bestOther } from "../../core/table.ts";
import type { StoredRun } from "../../store/progress.ts";
import { readGames, type StoredGame, seatsOf } from "../../store/read-games.ts";

const PATH_POINTS = 400;

export interface Scan {
  /** By entrant, the worst first. */
  worstGames: StoredGame[][];
  /** A comparison's ratio as the pairs came in. */
  path: { pairs: number; llr: number }[];
}

/** The few highest-rated of a stream. Of equals, the earliest stay. */
class Worst {
  private readonly kept: { game: StoredGame; regret: number; shortfall: number }[] = [];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  offer(game: StoredGame, regret: number, shortfall: number): void {
    const { kept } = this;
    let place = kept.length;
    while (place > 0 && (regret - kept[place - 1].regret || shortfall - kept[place - 1].shortfall) > 0) place--;
    if (place === this.size) return;
    kept.splice(place, 0, { game, regret, shortfall });
    kept.length = Math.min(kept.length, this.size);
  }

  get games(): StoredGame[] {
    return this.kept.map(({ game }) => game);
  }
}

/** One pass over games.csv, in constant memory, for all that the tallies do not hold. */
export function scanGames(run: StoredRun, gamesEach: number): Scan {
  const { plan, schedule } = run.manifest;
  const { players, measure } = run.game;
  const worst = plan.entrants.map(() => new Worst(gamesEach));
  const firstForfeits: StoredGame[] = [];
  const path = [{ pairs: 0, llr: 0 }];
  const reader = pairReader(run);
  const pairs = run.progress.games / reader.games;
  const totals = new PairTotals(undefined, players);
  const items = new Float64Array(reader.games * itemSize(players));
  for (const game of readGames(run)) {
    const { entrants, scores, regrets, forfeits } = game;
    for (let seat = 0; seat < players; seat++) {
      if (hasForfeited(forfeits, seat)) firstForfeits[entrants[seat]] ??= game;
      if (forfeits !== 0) continue;
      const shortfall =
        players > 1 ? bestOther(scores, seat) - scores[seat] : measure.best === "lowest" ? scores[0] : -scores[0];
      worst[entrants[seat]].offer(game, regrets[seat] || 0, shortfall);
    }
    if (!schedule.test) continue;
    writeItem(items, ((game.game - 1) % reader.games) * itemSize(players), forfeits, seatsOf(game));
    if (game.game % reader.games !== 0) continue;
    totals.add(reader.read(items, 0));
    const played = game.game / reader.games;
    if (played % Math.ceil(pairs / PATH_POINTS) === 0 || played === pairs)
      path.push({ pairs: played, llr: totals.state(schedule.test, schedule.rankBy).llr });
  }
  const worstGames = worst.map(({ games }, entrant) =>
    (firstForfeits[entrant] ? [firstForfeits[entrant], ...games] : games).slice(0, gamesEach),
  );
  return { worstGames, path };
}
