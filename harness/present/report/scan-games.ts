import { PairTotals } from "../../commands/run/pair-totals.ts";
import { NOBODY } from "../../core/game-record.ts";
import { itemSize, Meeting, writeItem } from "../../core/meeting.ts";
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
  const pairs = run.progress.games / 2;
  const totals = new PairTotals(undefined);
  const items = new Float64Array(2 * itemSize(players));
  const meeting = new Meeting(players, measure.best);

  for (const game of readGames(run)) {
    const { entrants, scores, regrets, forfeiter } = game;
    if (forfeiter !== NOBODY) firstForfeits[entrants[forfeiter]] ??= game;
    for (let seat = 0; forfeiter === NOBODY && seat < players; seat++) {
      const shortfall =
        players === 2 ? scores[1 - seat] - scores[seat] : measure.best === "lowest" ? scores[0] : -scores[0];
      worst[entrants[seat]].offer(game, regrets[seat] || 0, shortfall);
    }
    if (!schedule.test) continue;
    const at = ((game.game - 1) % 2) * itemSize(players);
    writeItem(items, at, forfeiter, seatsOf(game));
    if (at === 0) continue;
    totals.add(meeting.read(items, 0, at));
    const played = game.game / 2;
    if (played % Math.ceil(pairs / PATH_POINTS) === 0 || played === pairs)
      path.push({ pairs: played, llr: totals.state(schedule.test, schedule.rankBy).llr });
  }
  const worstGames = worst.map(({ games }, entrant) =>
    (firstForfeits[entrant] ? [firstForfeits[entrant], ...games] : games).slice(0, gamesEach),
  );
  return { worstGames, path };
}
