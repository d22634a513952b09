// Takes in the games of runs and leagues, and sees to it that they may be pooled.

import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../../games/input-error.ts";
import { listed } from "../../base/figures.ts";
import { flagOf } from "../../base/settings.ts";
import { optionsOf } from "../../core/contestant.ts";
import { hasForfeited } from "../../core/game-record.ts";
import type { Entrant } from "../../core/plan.ts";
import { ALONE, sampleKey } from "../../statistics/pooled/samples.ts";
import { GameReader } from "../../store/game-reader.ts";
import { gamesByBoard, readGames, type StoredGame } from "../../store/read-games.ts";
import type { League } from "../../store/read-league.ts";
import type { StoredRun } from "../../store/run-folder.ts";
import type { Intake } from "./intake.ts";

export type Stored = StoredRun | League;

const INSIST = "or pool them all the same with --pool-anyway";

/** In a league for one player, a version may play a board long after the others. */
function boardsOf(stored: Stored): Iterable<StoredGame[]> {
  if (stored.kind === "run" || stored.game.seating.kind !== "solo") return gamesByBoard(stored);
  const boards = new Map<number, StoredGame[]>();
  for (const game of readGames(stored)) boards.set(game.board, [...(boards.get(game.board) ?? []), game]);
  return boards.values();
}

/** Returns the file or the seed that the boards come from. Runs that share it have the same board under each number. */
function originOfBoards(stored: Stored): string {
  const file = stored.kind === "run" ? stored.info.boardsFile?.asset : stored.index.boardsAsset;
  return file ?? String(stored.plan.seed);
}

function addGames(stored: Stored, { gathered }: Intake, players: number[]): void {
  const { game } = stored;
  const reader = new GameReader(stored);
  const origin = originOfBoards(stored);
  const isGauntlet = stored.kind === "run" && stored.schedule.format === "gauntlet";
  const hasSeats = game.seating.kind === "pair";
  for (const rows of boardsOf(stored)) {
    const { number, games, sheet } = reader.playedBoard(rows);
    const sample = game.isUnseeded && hasSeats ? ALONE : sampleKey(`${origin} ${number}`);
    for (const encounter of game.seating.encounters(games, isGauntlet)) {
      const own = players[games[encounter.game][encounter.seat]];
      const rival = players[games[encounter.rivalGame][encounter.rivalSeat]];
      const halfPoints = sheet.halfPoints(encounter);
      if (own !== rival && halfPoints !== undefined) gathered.pool.add(own, rival, halfPoints, hasSeats, sample);
    }
    for (const { entrants, forfeits } of rows) {
      if (hasSeats && players[entrants[0]] === players[entrants[1]]) {
        gathered.skipped.self_play++;
        continue;
      }
      gathered.games++;
      gathered.gamesBegunBy[players[entrants[0]]]++;
      for (const [seat, entrant] of entrants.entries()) {
        gathered.gamesOf[players[entrant]]++;
        gathered.forfeitsOf[players[entrant]] += Number(hasForfeited(forfeits, seat));
      }
    }
  }
}

/** A user's game goes by its code, and a referee program by its command. */
function gameIdentity({ plan: { game }, game: { players } }: Stored) {
  return { name: game.referee?.origin?.command ?? game.referee?.command ?? game.name, code: game.file?.hash, players };
}

function refuseOtherGame(one: Stored, other: Stored): void {
  const [first, second] = [one, other].map(gameIdentity);
  if (isDeepStrictEqual(first, second)) return;
  const [before, now] = [one, other].map(({ files }) => files.folder);
  let how = `${before} and ${now} have different code for ${first.name}`;
  if (first.name !== second.name) {
    how = `${before} is of ${first.name}, and ${now} of ${second.name}`;
  } else if (first.players !== second.players) {
    how = `${before} and ${now} have different numbers of players in ${first.name}`;
  }
  throw new InputError(`${how}, and ratings of different games mean nothing together; rate them apart, ${INSIST}`);
}

/** The options in which two runs of a game differ. */
function differingOptions(one: Stored, other: Stored): string[] {
  const valueIn = ({ plan, game }: Stored, name: string) =>
    plan.game.files[name] ?? plan.game.options[name] ?? game.options[name]?.default;
  return Object.keys(one.game.options).filter((name) => valueIn(one, name) !== valueIn(other, name));
}

const haveSameCode = (one: Entrant, other: Entrant) =>
  one.hash === other.hash && isDeepStrictEqual(optionsOf(one), optionsOf(other));

/** Two runs with all this in common have played the same games, unless a bot has randomness of its own. */
function fingerprintOf(stored: Stored, players: number[]): string {
  const { plan, ledger } = stored;
  const results = ledger.stages.map(({ sections }) => Array.from(sections.pairingResults));
  const hashes = Array.from(ledger.distinct.games.kept());
  return JSON.stringify([gameIdentity(stored), plan.game.options, originOfBoards(stored), players, results, hashes]);
}

export class FolderReader {
  /** The folders so far. */
  readonly stored: Stored[] = [];
  private readonly intake: Intake;
  private readonly poolsAnyway: boolean;
  private readonly entrants = new Map<number, { entrant: Entrant; folder: string }>();
  private readonly fingerprints = new Map<string, string>();

  constructor(intake: Intake, poolsAnyway: boolean) {
    this.intake = intake;
    this.poolsAnyway = poolsAnyway;
  }

  /** Two labels that the user has given one name are pooled on purpose. */
  private refuseChangedCode({ plan, files: { folder } }: Stored, players: number[]): void {
    for (const [index, entrant] of plan.entrants.entries()) {
      const earlier = this.entrants.get(players[index]) ?? { entrant, folder };
      this.entrants.set(players[index], earlier);
      if (earlier.entrant.label !== entrant.label || haveSameCode(earlier.entrant, entrant)) continue;
      throw new InputError(
        `${entrant.label} has other code or options in ${folder} than in ${earlier.folder}; tell them apart with --rename ${folder}:${entrant.label}=NEW, ${INSIST}`,
      );
    }
  }

  private noteDifferences(stored: Stored): void {
    const { notes } = this.intake.gathered;
    const { folder } = stored.files;
    const differing = this.stored.length > 0 ? differingOptions(this.stored[0], stored) : [];
    if (differing.length > 0) {
      const flags = listed(differing.map(flagOf));
      notes.push(
        `${folder} differs from ${this.stored[0].files.folder} in ${flags}, so the ratings are a blend of both settings.`,
      );
    }
    const rankBy = stored.kind === "run" ? stored.schedule.rankBy : stored.index.rankBy;
    if (rankBy !== "wins") notes.push(`${folder} was ranked by ${rankBy}, but these ratings go by wins.`);
    if (stored.kind === "run" && stored.info.status !== "finished") notes.push(`${folder} is unfinished.`);
  }

  read(stored: Stored): void {
    const { intake } = this;
    const players = stored.plan.entrants.map(({ label }) => intake.player(label));
    if (!this.poolsAnyway) {
      refuseOtherGame(this.stored[0] ?? stored, stored);
      this.refuseChangedCode(stored, players);
    }
    const fingerprint = fingerprintOf(stored, players);
    const twin = this.fingerprints.get(fingerprint);
    if (twin !== undefined) {
      intake.gathered.notes.push(`${stored.files.folder} has the same games as ${twin}, so they count once.`);
      return;
    }
    this.fingerprints.set(fingerprint, stored.files.folder);
    this.noteDifferences(stored);
    this.stored.push(stored);
    addGames(stored, intake, players);
  }
}
