import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { carry, MODULE_FILE } from "../../base/code.ts";
import { turneuCommand } from "../../base/shell.ts";
import { gameAssets } from "../../core/plan.ts";
import type { RefereeSeed } from "../../core/referee-command.ts";
import { programHash } from "../../players/program-files.ts";
import { INPUTS_FOLDER } from "../../store/file-names.ts";
import { holds, lockToContinue } from "../../store/folder.ts";
import { changeIndex, LEAGUE_FORMAT, type LeagueIndex, readIndex } from "../../store/league-index.ts";
import { checkOutFolder } from "../../store/out-folder.ts";
import { type League, readLeague } from "../../store/read-league.ts";
import { readKeptBoards } from "../choose-boards.ts";
import { bundleGame } from "../choose-game.ts";
import { LEAGUE_ADD_FLAGS, LEAGUE_PLAY_FLAGS } from "../command-flags.ts";
import { findEntrants, withRanges } from "../find-entrants.ts";
import { ENTRANT_FLAGS, KEEP_GOING_FLAG } from "../flags.ts";
import { freezeReferee, inputsOfSeeds } from "../freeze.ts";
import { alteredFlag, type Flags, type Input, readFlags } from "../input.ts";
import { prepareGame } from "../prepare-game.ts";
import {
  drawSeedIfGuessable,
  firstBoards,
  openSession,
  planOf,
  type Session,
  storedSession,
  withMaxTimeouts,
} from "../session.ts";
import type { Spec } from "../spec.ts";
import type { Workspace } from "../workspace.ts";
import { chooseRankBy } from "./schedule.ts";

export interface LeagueAddRequest {
  session: Session;
  folder: string;
  /** The league as it stands, or as it is to begin. */
  index: LeagueIndex;
  specs: Spec[];
  note: string | undefined;
  /** More files and folders to freeze with each bot. */
  extraFiles: string[];
}

export interface LeaguePlayRequest {
  session: Session;
  /** Its folder is locked against other play, though versions may still be added. */
  league: League;
  /** With neither of these, play goes on until the top is settled. */
  games: number | undefined;
  limitMs: number | undefined;
  /** Whether to go on without playing some of its games again. */
  acceptsChanges: boolean;
}

type Opened = Pick<LeagueAddRequest, "session" | "index"> & { flags: Flags<typeof LEAGUE_ADD_FLAGS> };

/** Each add may give these flags anew. The first add settles all the others. */
const FOR_EACH_ADD = Object.keys({ ...ENTRANT_FLAGS, ...KEEP_GOING_FLAG });

const extraFilesOf = ({ lists }: Opened["flags"]) => (lists.with ?? []).map(String);

async function sessionOf(league: League, texts: Record<string, string>, workspace: Workspace): Promise<Session> {
  const session = storedSession(league, texts, workspace);
  const { boardsAsset } = league.index;
  if (boardsAsset) session.boardsFile = await readKeptBoards(session, league.files.folder, boardsAsset);
  return session;
}

async function startLeague(folder: string, input: Input, workspace: Workspace): Promise<Opened> {
  checkOutFolder({ flag: "the league", path: folder, force: false }, "choose another folder");
  const { session, flags } = await openSession(LEAGUE_ADD_FLAGS, input, workspace);
  // Even a league that begins with built-ins is there for bots to join.
  drawSeedIfGuessable({ session, flags });
  const { game, gamePlan, assets, boardsFile } = session;
  if (gamePlan.isObject) throw new InputError("a league keeps its game's code, so it needs a file, not an object");
  await prepareGame(session, firstBoards(session));
  if (gamePlan.file) gamePlan.file = { ...gamePlan.file, code: { ...carry(gamePlan.file.code, assets), home: "/" } };
  const { entrants: _, ...plan } = planOf(session, []);
  if (gamePlan.referee) {
    const seeds = boardsFile?.boards.slice(0, boardsFile.boards.length) ?? [];
    const files = [...inputsOfSeeds(gamePlan.referee, seeds as RefereeSeed[]), ...extraFilesOf(flags)];
    plan.game = { ...gamePlan, referee: freezeReferee(gamePlan.referee, files, assets) };
  }
  const index: LeagueIndex = {
    format_version: LEAGUE_FORMAT,
    id: randomUUID(),
    settings: flags.toStore,
    plan,
    rankBy: chooseRankBy(flags.values.rankBy, game),
    boardsAsset: boardsFile?.boards.asset,
    versions: [],
  };
  return { session, flags, index };
}

async function warnIfGameChanged({ gamePlan: { file }, assets, warnings }: Session): Promise<void> {
  if (!file) return;
  const now = await bundleGame(file.spec, ".", assets).catch(() => undefined);
  if (!now || now.hash === file.hash) return;
  warnings.tell(
    `${now.spec} has changed since the first add, and the league keeps its own copy; for the new rules, start another league`,
  );
}

async function reopenLeague(folder: string, input: Input, workspace: Workspace): Promise<Opened> {
  const league = await readLeague(folder, workspace.assets, "games");
  const { index, game } = league;
  const flags = readFlags(LEAGUE_ADD_FLAGS, input, game);
  const altered = alteredFlag(flags, index.settings, { ...LEAGUE_ADD_FLAGS, ...game.options }, FOR_EACH_ADD);
  if (altered) {
    throw new InputError(
      `${altered} was settled by the league's first add, so that all its games compare; leave it out, or start another league`,
    );
  }
  const session = await sessionOf(league, flags.texts, workspace);
  await warnIfGameChanged(session);
  return { session, flags, index };
}

/** The first request for a folder starts the league, and settles its flags. */
export async function readLeagueAddRequest(
  folder: string,
  bots: unknown,
  input: Input,
  workspace: Workspace,
): Promise<LeagueAddRequest> {
  const specs = findEntrants(bots, workspace);
  if (specs.length === 0) {
    const example = turneuCommand("league", "add", MODULE_FILE.test(folder) ? "mine" : folder, "./bot.ts");
    throw new InputError(`name a bot to add, as in: ${example}`);
  }
  const open = holds(folder, "league") ? reopenLeague : startLeague;
  const { session, flags, index } = await open(folder, input, workspace);
  return {
    session,
    folder,
    index,
    specs: await withRanges(specs, session),
    note: flags.values.note,
    extraFiles: extraFilesOf(flags),
  };
}

function warnIfRefereeChanged({ plan }: League, { warnings }: Workspace): void {
  const { origin, hash } = plan.game.referee ?? {};
  if (!origin || programHash(origin.command, origin.cwd) === hash) return;
  warnings.tell(
    "the referee has changed or moved, and the league plays with its own copy; --accept-changes takes a repaired one instead",
  );
}

async function takeRepairedReferee(folder: string, { assets }: Workspace): Promise<void> {
  await changeIndex(folder, (index = readIndex(folder)) => {
    const { game } = index.plan;
    if (!game.referee?.origin) return index;
    const repaired = freezeReferee(game.referee, [], assets);
    const lost = Object.keys(game.referee.carried ?? {}).find((path) => repaired.carried?.[path] === undefined);
    if (lost)
      throw new InputError(
        `--accept-changes: the referee's file ${join(game.referee.origin.cwd, lost)} is gone, so there is none to take`,
      );
    game.referee = repaired;
    assets.copyTo(join(folder, INPUTS_FOLDER), gameAssets(game));
    return index;
  });
}

export async function readLeaguePlayRequest(
  folder: string,
  input: Input,
  workspace: Workspace,
): Promise<LeaguePlayRequest> {
  const { values, texts } = readFlags(LEAGUE_PLAY_FLAGS, input);
  workspace.hold(lockToContinue(folder, "league"));
  if (values.acceptChanges) await takeRepairedReferee(folder, workspace);
  const league = await readLeague(folder, workspace.assets);
  warnIfRefereeChanged(league, workspace);
  const stored = await sessionOf(league, texts, workspace);
  const session = texts.maxTimeouts === undefined ? stored : withMaxTimeouts(stored, values.maxTimeouts);
  return { session, league, games: values.games, limitMs: values.for, acceptsChanges: values.acceptChanges };
}
