import { join } from "node:path";
import type { Assets } from "../../base/assets.ts";
import type { BoardList, Lineup } from "../../core/batch.ts";
import { lineupOf } from "../../core/lineups.ts";
import { generatedBoards } from "../../core/open-game.ts";
import { amongOthers } from "../../core/table-schedule.ts";
import { ENTRANT, SPREAD, type Tally } from "../../core/tally.ts";
import { readBoardsFile } from "../../session/choose-boards.ts";
import type { LeagueMatch } from "../../store/manifest.ts";
import { INPUTS_FOLDER } from "../../store/manifest.ts";
import type { Run } from "../../store/progress.ts";
import type { League } from "../../store/read-league.ts";

/** The games that some versions play on a board: as in a run of just those. They name places among the versions. */
export function matchLineup(players: number): Lineup {
  if (players <= 2) return lineupOf([[0, 1]], 2, players);
  const others = Array.from({ length: players - 1 }, (_, i) => i + 1);
  // Who sits after whom can matter, so every other board has them the other way round.
  return {
    seatings: amongOthers(0, others, players),
    meetings: [],
    orders: [
      [0, ...others],
      [0, ...others.toReversed()],
    ],
  };
}

/** A league's results: one tally of all versions, and what each group of them has played together. */
export class Results {
  readonly total: Tally;
  readonly matches: LeagueMatch[];
  private readonly byVersions: Map<string, LeagueMatch>;

  constructor(total: Tally, matches: LeagueMatch[]) {
    this.total = total;
    this.matches = matches;
    this.byVersions = new Map(matches.map((match) => [match.versions.join(), match]));
  }

  static of({ progress }: Run): Results {
    progress.matches ??= [];
    return new Results(progress.stages[0], progress.matches);
  }

  boardsOf(versions: number[]): number {
    return this.byVersions.get(versions.join())?.boards ?? 0;
  }

  /** `tally` is of these versions alone. */
  add(versions: number[], tally: Tally): void {
    const sums = (field: number) => versions.map((_, i) => tally.of("entrants", i)[field]);
    const more = {
      ...{
        halfPoints: sums(ENTRANT.halfPoints),
        results: sums(ENTRANT.results),
        products: Array.from(tally.sections.products),
      },
      ...{
        scores: sums(ENTRANT.score),
        squares: versions.map((_, i) => tally.of("spreads", i)[SPREAD.score]),
        finished: sums(ENTRANT.finished),
      },
    };
    const match = this.byVersions.get(versions.join());
    this.total.addAs(tally, versions);
    if (match) {
      match.boards += tally.boards;
      for (const name of Object.keys(more) as (keyof typeof more)[])
        match[name] = match[name].map((sum, i) => sum + more[name][i]);
    } else {
      this.matches.push({ versions, boards: tally.boards, ...more });
      this.byVersions.set(versions.join(), this.matches[this.matches.length - 1]);
    }
  }
}

/** The boards of a league that has only so many: those of its file, or the game's deck. */
export async function listedBoards({ folder, index, game }: League, assets: Assets): Promise<BoardList | undefined> {
  if (index.boardsAsset)
    return readBoardsFile(join(folder, INPUTS_FOLDER, index.boardsAsset), game, assets, {}, Infinity);
  const deck = game.deckSize();
  return deck === undefined ? undefined : generatedBoards(game, deck);
}
