import { addCells, ENTRANT, type Tally } from "./tally.ts";

/** The sums over boards that a league keeps for a match. Each list goes by the match's versions. */
interface MatchSums {
  halfPoints: number[];
  results: number[];
  /** As in a tally. */
  products: number[];
  /** Their own totals, the squares of each board's, and their finished games. */
  scores: number[];
  squares: number[];
  finished: number[];
}

/** All that some versions of a league have played together. */
export interface LeagueMatch extends MatchSums {
  /** In ascending order. */
  versions: number[];
  boards: number;
}

function matchSumsOf(tally: Tally, versions: number[]): MatchSums {
  const field = (at: number) => versions.map((_, i) => tally.of("entrants", i)[at]);
  return {
    halfPoints: field(ENTRANT.halfPoints),
    results: field(ENTRANT.results),
    products: Array.from(tally.sections.products),
    scores: field(ENTRANT.score),
    squares: field(ENTRANT.scoreSquared),
    finished: field(ENTRANT.finished),
  };
}

/** A league's games: one tally of all versions, and the sums of each match. It adds to those that it is given. */
export class LeagueTallies {
  readonly total: Tally;
  readonly matches: LeagueMatch[];
  private readonly byVersions: Map<string, LeagueMatch>;

  constructor(total: Tally, matches: LeagueMatch[]) {
    this.total = total;
    this.matches = matches;
    this.byVersions = new Map(matches.map((match) => [match.versions.join(), match]));
  }

  boardsOf(versions: number[]): number {
    return this.byVersions.get(versions.join())?.boards ?? 0;
  }

  /** `tally` is of these versions alone. */
  add(versions: number[], tally: Tally): void {
    this.total.addAs(tally, versions);
    const sums = matchSumsOf(tally, versions);
    const known = this.byVersions.get(versions.join());
    if (known) {
      known.boards += tally.boards;
      for (const name of Object.keys(sums) as (keyof MatchSums)[]) addCells(known[name], sums[name]);
      return;
    }
    const match = { versions, boards: tally.boards, ...sums };
    this.matches.push(match);
    this.byVersions.set(versions.join(), match);
  }
}
