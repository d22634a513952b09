import { InputError } from "../../../games/input-error.ts";
import { contentHash } from "../../base/assets.ts";
import { flagOf, type SettingTexts } from "../../base/settings.ts";
import { flagWords, pasteable, shellWord } from "../../base/shell.ts";
import { generatedBoards } from "../../core/open-game.ts";
import { type Baseline, readBaseline } from "../../store/baseline.ts";
import { checkOutFolder, type OutRequest } from "../../store/out-folder.ts";
import { countBoards } from "../choose-boards.ts";
import { loadChosenGame } from "../choose-game.ts";
import { outRequestOf } from "../choose-out.ts";
import { BENCH_FLAGS } from "../command-flags.ts";
import { findEntrants } from "../find-entrants.ts";
import { type Flags, type Input, peekFlags, readFlags, without } from "../input.ts";
import { openRulesSession, type RulesSession, withMaxTimeouts } from "../session.ts";
import { parseSpecs, type Spec, textsOfEntrants } from "../spec.ts";
import type { Workspace } from "../workspace.ts";

const USUAL_BOARDS = 50;
const MAX_BOARDS = 100_000;
const MAX_CASES = 20;
const LIST = /^\s*[-\w.]+\s*(,\s*[-\w.]+\s*)+$/;

/** Beside the game's options, these flags decide which games are played. A baseline keeps them. */
const BOARD_SETTINGS = ["game", "seed", "players", "time", "setupTime", "boards", "boardsFile", "encoding"];

/** One set of boards, with all that is needed to play on them. */
export interface BoardSet {
  session: RulesSession;
  boards: unknown[];
  /** The value of the option that was given as a list. */
  value: string | undefined;
  hash: string;
}

export interface GateLimits {
  /** The slowdown that counts as a regression, as a share. */
  threshold: number;
  timeLimit: number;
  strengthTime: number;
}

export interface BenchRequest {
  sets: BoardSet[];
  /** The game's option that was given as a list, such as --n 10,50,100. */
  varied: string | undefined;
  /** Without any, the game's built-ins are timed. */
  specs: Spec[];
  baseline: Baseline | undefined;
  limits: GateLimits;
  out: OutRequest | undefined;
  savesBaseline: boolean;
  /** The entrants and flags as they were given, and those flags that a baseline keeps. */
  asGiven: { entrants: string[]; settings: SettingTexts; boardSettings: SettingTexts };
  wantsReport: boolean;
}

function variedOption({ ofGame }: Flags<typeof BENCH_FLAGS>): { name: string; values: string[] } | undefined {
  const listed = Object.keys(ofGame).filter((name) => LIST.test(ofGame[name]));
  if (listed.length === 0) return undefined;
  if (listed.length > 1) throw new InputError(`only one flag can be a list, not ${listed.map(flagOf).join(" and ")}`);
  const [name] = listed;
  const values = [...new Set(ofGame[name].split(",").map((value) => value.trim()))];
  if (values.length > MAX_CASES)
    throw new InputError(`${flagOf(name)} lists ${values.length} values, and the limit is ${MAX_CASES}`);
  return { name, values };
}

async function boardSetOf(input: Input, value: string | undefined, workspace: Workspace): Promise<BoardSet> {
  const { session, flags } = await openRulesSession(BENCH_FLAGS, input, workspace);
  const { game, seed, boardsFile } = session;
  const count = countBoards(flags.values.boards, session, USUAL_BOARDS);
  if (count > MAX_BOARDS) throw new InputError(`bench takes at most ${MAX_BOARDS} boards, not ${count}`);
  const boards = (boardsFile?.boards ?? generatedBoards(game)).slice(0, count);
  const hash = contentHash(`${game.name} ${seed}`, JSON.stringify(boards.map((board) => game.boards.record(board))));
  return { session: withMaxTimeouts(session, 1), boards, value, hash };
}

function outOf(flags: Flags<typeof BENCH_FLAGS>): OutRequest | undefined {
  const { save, out, force } = flags.values;
  if (save === undefined) return outRequestOf(flags);
  if (out !== undefined || flags.writesNothing)
    throw new InputError("--save is where the results go too; leave out --out");
  const request = { flag: "--save", path: save, force };
  checkOutFolder(request);
  return request;
}

function refuseOtherBoards({ courses, request }: Baseline, sets: BoardSet[]): void {
  if (courses.map(({ boards_hash }) => boards_hash).join() === sets.map(({ hash }) => hash).join()) return;
  const flags = pasteable(flagWords(request.settings).map(shellWord).join(" "));
  throw new InputError(
    `--against: the boards differ from the baseline's, which was saved with ${flags || "the default board flags"}`,
  );
}

export async function readBenchRequest(
  { entrants = [], ...asked }: Input,
  workspace: Workspace,
): Promise<BenchRequest> {
  const { against } = peekFlags({ against: BENCH_FLAGS.against }, asked);
  const baseline = against === undefined ? undefined : readBaseline(against, workspace.assets);
  const input = { ...baseline?.request.settings, ...asked };
  const { loaded } = await loadChosenGame(input, workspace);
  const flags = readFlags(BENCH_FLAGS, input, loaded);
  const out = outOf(flags);

  const varied = variedOption(flags);
  const sets: BoardSet[] = [];
  if (!varied) sets.push(await boardSetOf(input, undefined, workspace));
  else
    for (const value of varied.values)
      sets.push(await boardSetOf({ ...input, [varied.name]: value }, value, workspace));
  if (baseline) refuseOtherBoards(baseline, sets);

  const named = baseline && parseSpecs(entrants).length === 0 ? baseline.request.entrants : entrants;
  const specs = findEntrants(named, workspace);
  const others = Object.keys(flags.texts).filter((name) => !BOARD_SETTINGS.includes(name));
  const { threshold, timeLimit, strengthTime, save, report } = flags.values;
  return {
    sets,
    varied: varied?.name,
    specs,
    baseline,
    limits: { threshold, timeLimit, strengthTime },
    out,
    savesBaseline: save !== undefined,
    asGiven: {
      entrants: textsOfEntrants(named),
      settings: readFlags(BENCH_FLAGS, asked, loaded).toStore,
      boardSettings: without(flags.toStore, others),
    },
    wantsReport: report,
  };
}
