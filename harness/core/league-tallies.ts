import { addCells, type Tally } from "./tally.ts";

/** All that some versions of a league have played together. */
export interface LeagueMatch {
  /** In ascending order. */
  versions: number[];
  boards: number;
  /** The sums of the mean that counts, with each of these versions as a side. */
  worth: number[];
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
    const known = this.byVersions.get(versions.join());
    if (known) {
      known.boards += tally.boards;
      addCells(known.worth, tally.sections.worth);
      return;
    }
    const match = { versions, boards: tally.boards, worth: Array.from(tally.sections.worth) };
    this.matches.push(match);
    this.byVersions.set(versions.join(), match);
  }
}
