import type { Assets } from "../base/assets.ts";
import { LeagueTallies } from "../core/league-tallies.ts";
import { emptyLedger, type Ledger } from "../core/ledger.ts";
import { isTester } from "../core/open-game.ts";
import { type Counting, Tally, tallyShape } from "../core/tally.ts";
import { CHECKPOINT_FORMAT, emptyFiles, ledgerFrom, type StoredGames } from "./checkpoint.ts";
import { LEAGUE_FILE } from "./file-names.ts";
import { expectFolder, holds } from "./folder.ts";
import { type LeagueIndex, readIndex } from "./league-index.ts";
import { loadStoredGame } from "./load-game.ts";
import { type AnyCheckpoint, checkSizes, foreignCheckpoint, hasCheckpoint, readCheckpoint } from "./read-checkpoint.ts";
import { readRun } from "./read-run.ts";
import { type Needs, recountLeague } from "./recount.ts";
import type { StoredRun } from "./run-folder.ts";

/** A league and its games. The entrants of its plan are all its versions. */
export interface League extends StoredGames {
  kind: "league";
  index: LeagueIndex;
}

export const countingOf = ({ rankBy }: LeagueIndex): Counting => ({ rankBy, isLeague: true });

/** Where a score needs no rival, each version plays each board of a list once, alone. Other leagues play matches. */
export function playsListOnce({ game, index }: League): boolean {
  return (isTester(game) && !game.isUnseeded) || index.rankBy === "relative";
}

export const talliesOf = ({ ledger }: League) => new LeagueTallies(ledger.stages[0], ledger.matches);

/** Gives a league a newer index, and makes room in its tally for any versions that were added. */
export function useIndex(league: League, index: LeagueIndex): void {
  const [old] = league.ledger.stages;
  const total = new Tally(tallyShape(index.versions.length, league.game, countingOf(index)));
  if (old) total.addAs(old, [...index.versions.keys()].slice(0, old.shape.entrants));
  league.index = index;
  league.plan = { ...index.plan, entrants: index.versions };
  league.ledger.stages = [total];
}

function ledgerOf(league: League, checkpoint: AnyCheckpoint, needs: Needs): Ledger | undefined {
  // The checkpoint knows only the versions that there were when it was written. Its section `worst` has a cell for each.
  const versions = checkpoint.stages[0]?.worst?.length ?? 0;
  if (checkpoint.id !== league.index.id || versions > league.index.versions.length) return undefined;
  const shape = tallyShape(versions, league.game, countingOf(league.index));
  league.files.sizes = checkpoint.sizes;
  checkSizes(league.files, false);
  if (checkpoint.format_version !== CHECKPOINT_FORMAT) return recountLeague(league, checkpoint, shape, needs);
  const knowsAll = checkpoint.matches.every((match) => match.versions.every((version) => version < versions));
  return knowsAll ? ledgerFrom(checkpoint, shape) : undefined;
}

/** Reads a league as of its last checkpoint. It needs nothing from outside its folder. */
export async function readLeague(folder: string, assets: Assets, needs: Needs = "results"): Promise<League> {
  expectFolder(folder, "league");
  // The checkpoint is read first, since by then the index has every version that it knows.
  const checkpoint = hasCheckpoint(folder) ? readCheckpoint(folder) : undefined;
  const index = readIndex(folder);
  const plan = { ...index.plan, entrants: index.versions };
  const game = await loadStoredGame(folder, plan, assets);
  const league: League = {
    kind: "league",
    index,
    plan,
    game,
    files: emptyFiles(folder, index.id),
    ledger: emptyLedger(),
  };
  if (checkpoint) {
    const ledger = ledgerOf(league, checkpoint, needs);
    if (!ledger) throw foreignCheckpoint(folder, LEAGUE_FILE);
    league.ledger = ledger;
  }
  useIndex(league, index);
  return league;
}

/** Reads whichever of the two a folder holds. */
export function readRunOrLeague(folder: string, assets: Assets, needs?: Needs): Promise<StoredRun | League> {
  return holds(folder, "league") ? readLeague(folder, assets, needs) : readRun(folder, assets, needs);
}
