import type { OpenGame } from "../../core/open-game.ts";
import { Tally, tallyShape } from "../../core/tally.ts";
import { bandsFor } from "../../statistics/bands.ts";
import { rounded } from "../../statistics/rounded.ts";
import { gameColumns, reportedColumn } from "../../store/columns.ts";
import { numberIn } from "../../store/csv.ts";
import type { StoredRun } from "../../store/progress.ts";
import type { StoredGame } from "../../store/read-games.ts";
import { gamesByBoard, scoreRows } from "../../store/score-rows.ts";

/** Enough boards to choose bands by. */
const SAMPLE = 10_000;

const meanOfKnown = (values: number[]) => {
  const known = values.filter((value) => !Number.isNaN(value));
  return known.reduce((sum, value) => sum + value / known.length, 0) + (known.length > 0 ? 0 : Number.NaN);
};

/** A board's traits as games.csv has them: the mean over its games, since a referee program's may differ. */
export function traitsInRows({ game }: StoredRun): (games: StoredGame[]) => Record<string, number> {
  const columns = gameColumns(game);
  const places = (game.reported?.traits ?? Object.keys(game.boards.traits)).map(
    (name) => [name, columns.indexOf(game.reported ? reportedColumn(name) : name)] as const,
  );
  const valueIn = (values: number[]) =>
    values.every((value) => value === values[0]) ? values[0] : meanOfKnown(values);
  return (games) =>
    Object.fromEntries(
      places.map(([name, column]) => [name, valueIn(games.map(({ cells }) => numberIn(cells[column])))]),
    );
}

/**
 * What a referee program reports is known only as the games come, so it is summed up from games.csv. Gives the game
 * with those traits, a tally that has their bands, and each entrant's means of its own numbers.
 */
export function readReported(run: StoredRun): { game: OpenGame; tally: Tally; means: Record<string, number | null>[] } {
  const { traits: names = [], seatData = [] } = run.game.reported ?? {};
  const traitsOf = traitsInRows(run);
  const sample: Record<string, number>[] = [];
  for (const games of gamesByBoard(run)) if (sample.push(traitsOf(games)) === SAMPLE) break;
  const traits = names.map((name) => {
    const bands = bandsFor(sample.map((values) => values[name]).filter(Number.isFinite));
    return [
      name,
      { of: (board: unknown) => (board as Record<string, number>)[name], bands, isOpenEnded: true },
    ] as const;
  });
  const game = {
    ...run.game,
    boards: { ...run.game.boards, traits: Object.fromEntries(traits.filter(([, { bands }]) => bands.length > 0)) },
  };
  const { entrants } = run.manifest.plan;
  const tally = new Tally(tallyShape(entrants.length, game));
  const sums = entrants.map(() => seatData.map(() => ({ sum: 0, count: 0 })));
  const firstAt = gameColumns(run.game).length - 1 - seatData.length * game.players;
  for (const games of gamesByBoard(run)) {
    scoreRows(tally, game, traitsOf(games), games);
    for (const { cells, entrants: seated } of games) {
      for (const [seat, entrant] of seated.entries()) {
        for (const [i, own] of sums[entrant].entries()) {
          const cell = cells[firstAt + i * game.players + seat];
          if (cell !== "") Object.assign(own, { sum: own.sum + numberIn(cell), count: own.count + 1 });
        }
      }
    }
  }
  const means = sums.map((own) =>
    Object.fromEntries(own.map(({ sum, count }, i) => [`data_${seatData[i]}`, rounded(sum / count, 6)])),
  );
  return { game, tally, means };
}
