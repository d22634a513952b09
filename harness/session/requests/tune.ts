import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../../games/input-error.ts";
import { contentHash } from "../../base/assets.ts";
import type { SettingTexts } from "../../base/settings.ts";
import type { Plan } from "../../core/plan.ts";
import { type Ranking, rankingFor } from "../../core/ranking.ts";
import { lockToContinue } from "../../store/folder.ts";
import type { OutRequest } from "../../store/out-folder.ts";
import { readTuning, type Tuning, type TuningManifest } from "../../store/tuning-folder.ts";
import { refuseChangedReferee } from "../changed-referee.ts";
import { readKeptBoards } from "../choose-boards.ts";
import { loadChosenGame } from "../choose-game.ts";
import { outRequestOf } from "../choose-out.ts";
import { TUNE_FLAGS, USUAL_TUNING_GAMES } from "../command-flags.ts";
import { extendTuning, replaceRanges } from "../extend-tuning.ts";
import { LIMIT_FLAGS } from "../flags.ts";
import { alteredFlag, type Flags, type Input, peekFlags, readFlags, without } from "../input.ts";
import { usualOpponents } from "../opponents.ts";
import { parseRanges } from "../parameters.ts";
import { drawSeedIfGuessable, openSession, type Session } from "../session.ts";
import { hasUsersCode, parseSpecs, textsOfEntrants } from "../spec.ts";
import { setUpTuning, type TuningSetup } from "../tuning-setup.ts";
import type { Workspace } from "../workspace.ts";
import { chooseRankBy } from "./schedule.ts";

const ADJUSTABLE = [...Object.keys(LIMIT_FLAGS), "gameTime", "games"];

/** These flags of a tuning are not passed on to its check. */
const TUNING_ONLY = ["games", "for", "checkBoards", "boardsFile"];

export type Budget = { kind: "games"; games: number } | { kind: "time"; ms: number; text: string };

/** Whether the tuning is new, or goes on in a folder that is locked. */
type Start =
  | { kind: "new"; out: OutRequest | undefined; asGiven: TuningManifest["request"] }
  | { kind: "resume"; folder: string; tuning: Tuning };

export interface TuneRequest extends TuningSetup {
  session: Session;
  ranking: Ranking;
  /** Each --param as it was typed. */
  ranges: string[];
  budget: Budget;
  checkBoards: number | undefined;
  /** These are the flags that also hold for the check, as they were typed. The folder of the check keeps them. */
  checkSettings: SettingTexts;
  start: Start;
  acceptsChanges: boolean;
  wantsReport: boolean;
}

/** This changes with the code of the bot, of its opponents or of the game. */
export function codeHashOf({ game, entrants }: Plan): string {
  return contentHash(JSON.stringify([game.file?.hash, game.files, entrants.map(({ hash }) => hash)]));
}

function budgetOf({ values, texts }: Flags<typeof TUNE_FLAGS>): Budget {
  if (values.for === undefined) return { kind: "games", games: values.games ?? USUAL_TUNING_GAMES };
  if (values.games !== undefined) throw new InputError("give --games or --for, not both");
  return { kind: "time", ms: values.for, text: texts.for };
}

async function requestOf(
  bot: unknown,
  session: Session,
  flags: Flags<typeof TUNE_FLAGS>,
  start: Start,
): Promise<TuneRequest> {
  const { param = [], against = [], from = [] } = flags.lists;
  const rankBy =
    start.kind === "resume" ? start.tuning.manifest.rankBy : chooseRankBy(flags.values.rankBy, session.game);
  const ranking = rankingFor(rankBy, session.game.seating);
  const budget = budgetOf(flags);
  const ranges = parseRanges(param.map(String));
  const [spec, ...more] = parseSpecs([bot]);
  if (more.length > 0) throw new InputError("tune takes one bot, not a sweep; give its ranges with --param");
  const usesUsual = against.length === 0 && start.kind === "new";
  const opponents = usesUsual ? usualOpponents(session.game, rankBy) : parseSpecs(against);
  if (usesUsual) start.asGiven.against = opponents.map(({ text }) => text);
  const setup = await setUpTuning(
    { bot: spec, ranges, starts: from.map(String), opponents, isResumed: start.kind === "resume" },
    session,
  );
  const checkSettings = { ...without(flags.toStore, TUNING_ONLY), ...flags.ofGame };
  const { checkBoards, report } = flags.values;
  return {
    ...setup,
    session,
    ranking,
    ranges: param.map(String),
    budget,
    checkBoards,
    checkSettings,
    start,
    acceptsChanges: flags.values.acceptChanges,
    wantsReport: report,
  };
}

async function readNewTuning(bot: unknown, input: Input, workspace: Workspace): Promise<TuneRequest> {
  if (bot === undefined) throw new InputError("name the bot to tune, as in: turneu tune ./bot.ts --param depth=1..6");
  const { session, flags } = await openSession(TUNE_FLAGS, input, workspace);
  const { param = [], against = [], from = [] } = flags.lists;
  if (hasUsersCode(parseSpecs([bot, ...against]))) drawSeedIfGuessable({ session, flags });
  const asGiven = {
    bot: textsOfEntrants([bot])[0],
    params: param.map(String),
    against: textsOfEntrants(against),
    starts: from.map(String),
    settings: flags.toStore,
    cwd: process.cwd(),
  };
  return requestOf(bot, session, flags, { kind: "new", out: outRequestOf(flags), asGiven });
}

/** The original command may be repeated beside --resume, but not altered. */
async function refuseAlterations(stored: TuningManifest["request"], bot: unknown, input: Input, workspace: Workspace) {
  const { loaded } = await loadChosenGame(stored.settings, workspace);
  const asked = readFlags(TUNE_FLAGS, input, loaded);
  const altered = alteredFlag(asked, stored.settings, { ...TUNE_FLAGS, ...loaded.options }, ADJUSTABLE);
  if (altered) throw new InputError(`${altered} cannot change in a resumed tuning; leave it out, or start a new one`);
  const differs = (list: unknown[] | undefined, kept: string[]) => list?.length && !isDeepStrictEqual(list, kept);
  if (differs([bot ?? []].flat(), [stored.bot]) || differs(asked.lists.against, stored.against)) {
    throw new InputError("--resume takes the bot and its opponents from the tuning; leave them out");
  }
  if (differs(asked.lists.from, stored.starts)) {
    throw new InputError("--from cannot change in a resumed tuning; leave it out, or start a new one");
  }
  return asked;
}

async function readStoredTuning(folder: string, tuning: Tuning, bot: unknown, input: Input, workspace: Workspace) {
  const { request: stored, boardsAsset } = tuning.manifest;
  const asked = await refuseAlterations(stored, bot, input, workspace);
  const lists = {
    param: replaceRanges(stored.params, (asked.lists.param ?? []).map(String)),
    against: stored.against,
    ...(stored.starts.length > 0 && { from: stored.starts }),
  };
  const settings = asked.texts.games === undefined ? stored.settings : without(stored.settings, ["for"]);
  // The boards come from the copy in the folder, so the original file is not read.
  const whole = { ...settings, ...input, ...lists, ...(boardsAsset && { boardsFile: undefined }) };
  const { session, flags } = await openSession(TUNE_FLAGS, whole, workspace);
  if (boardsAsset) session.boardsFile = await readKeptBoards(session, folder, boardsAsset);
  return requestOf(stored.bot, session, flags, { kind: "resume", folder, tuning });
}

async function readResumedTuning(
  folder: string,
  bot: unknown,
  input: Input,
  workspace: Workspace,
): Promise<TuneRequest> {
  workspace.hold(lockToContinue(folder, "tuning"));
  const tuning = readTuning(folder);
  const { request: stored, hash } = tuning.manifest;
  const cwd = existsSync(stored.cwd) ? stored.cwd : workspace.cwd;
  const request = await readStoredTuning(folder, tuning, bot, input, { ...workspace, cwd });
  refuseChangedReferee(tuning.manifest.refereeHash, request.plan.game, request.acceptsChanges);
  tuning.manifest.refereeHash = request.plan.game.referee?.hash;
  if (codeHashOf(request.plan) !== hash) {
    throw new InputError(
      "cannot resume: the code of the bot, of an opponent or of the game has changed since the tuning began",
    );
  }
  const hasNewRanges = !isDeepStrictEqual(request.ranges, stored.params);
  const { budget } = request;
  const wasTimed = stored.settings.for !== undefined;
  const gamesBefore = Number(stored.settings.games ?? USUAL_TUNING_GAMES);
  const hasNewBudget = budget.kind === "games" && (wasTimed || budget.games !== gamesBefore);
  if (hasNewRanges || hasNewBudget) {
    extendTuning(tuning, { budget, ranges: request.ranges, parameters: request.parameters });
  }
  return { ...request, parameters: tuning.manifest.parameters };
}

export function readTuneRequest({ bot, ...input }: Input, workspace: Workspace): Promise<TuneRequest> {
  const { resume } = peekFlags({ resume: TUNE_FLAGS.resume }, input);
  return resume === undefined ? readNewTuning(bot, input, workspace) : readResumedTuning(resume, bot, input, workspace);
}
