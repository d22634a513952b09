// The gate's check that today's code plays no worse than the old code.

import { counted, fixed, signed } from "../../base/figures.ts";
import { type BoardList, boardIn, boardList } from "../../core/batch.ts";
import { emptyLedger } from "../../core/ledger.ts";
import { usualRankBy } from "../../core/ranking.ts";
import type { Tournament } from "../../core/tournament.ts";
import { using } from "../../execution/executor.ts";
import type { ComparisonFindings } from "../../results/comparison.ts";
import { resultsOf, type TournamentResults } from "../../results/tournament-results.ts";
import { threadDriver } from "../../session/choose-driver.ts";
import { loadPlan } from "../../session/make-plan.ts";
import { usualOpponents } from "../../session/opponents.ts";
import { planOf, type RulesSession } from "../../session/session.ts";
import { TournamentJob } from "../run/play-tournament.ts";
import { nextStage } from "../run/stages.ts";
import type { Before, Tell } from "./before.ts";
import { countdown } from "./countdown.ts";
import { haveSameCode } from "./same-code.ts";
import { boardsWithSameMoves, type Rivals } from "./same-moves.ts";
import type { SubjectGames } from "./subject-games.ts";
import type { Subject } from "./subjects.ts";
import { playsWorse } from "./verdict.ts";

/** This SPRT tells equal strength from a loss of 10 Elo. Each kind of error has a chance of 1%. */
const FINE = { elo0: -10, elo1: 0, alpha: 0.01, beta: 0.01 };
/** Bots that are too slow to settle that in FINE_MS get this test, which takes a quarter of the games. */
const COARSE = { ...FINE, elo0: -20 };
const FINE_MS = 20_000;
const MAX_PAIRS = 100_000;

export interface Strength {
  verdict: "ok" | "weaker" | "failed";
  /** This says what was done and found, as a clause about the bot. */
  detail: string;
  hasSameMoves?: boolean;
}

const LOST_PERFECTION: Strength = { verdict: "weaker", detail: "it made no mistakes before, and now it does" };

/**
 * A file's boards are a sample too, and playing them again would count the same luck twice. So generated ones follow
 * them.
 */
function boardsOfMatch({ boardsFile, game }: RulesSession): BoardList | undefined {
  if (!boardsFile) return undefined;
  const { boards } = boardsFile;
  return boardList(MAX_PAIRS, (index) => (index < boards.length ? boardIn(boards, index) : game.board(index + 1)));
}

function matchBetween({ now, old, opponents, boards }: Rivals, session: RulesSession): Tournament {
  const { game } = session;
  const entrants = [
    { ...now, label: "new" },
    { ...old, label: "old" },
  ];
  if (game.seating.kind === "table") entrants.push({ ...old, label: "others" });
  return {
    plan: planOf(session, [...entrants, ...opponents]),
    game,
    schedule: { format: "compare", boards: MAX_PAIRS, rankBy: usualRankBy(game), test: FINE },
    ledger: emptyLedger(),
    boards,
  };
}

/**
 * Plays the match for as long as its test takes, or until the time is up. Returns the entrant whose timeouts stopped
 * it, if any.
 */
async function playMatch(
  match: Tournament,
  session: RulesSession,
  limitMs: number,
  tell: Tell,
): Promise<number | undefined> {
  const fineDeadline = AbortSignal.timeout(Math.min(FINE_MS, limitMs));
  const deadline = AbortSignal.timeout(limitMs);
  const job = new TournamentJob(match, undefined, {
    onProgress: ({ games }) => tell(`${counted(games, "game")} of the match so far`),
  });
  const ending = await using(threadDriver(session, session.workers), async (driver) => {
    const early = await driver.play(job, fineDeadline);
    if (early.kind === "stalled" || !nextStage(match)) return early;
    match.schedule.test = COARSE;
    return driver.play(job, deadline);
  });
  return ending.kind === "stalled" ? ending.entrant : undefined;
}

function strengthFrom({ comparison, faults, field }: TournamentResults, wasPerfect: boolean): Strength {
  const { accepted, pairs, elo, elo0, regrets, sentence, lead: meanLead } = (comparison as ComparisonFindings).figures;
  const [ownFault, oldFault] = ["new", "old"].map((label) => faults.find(({ strategy }) => strategy === label));
  if (ownFault && ownFault.reason !== "timeout" && !oldFault) {
    return {
      verdict: "failed",
      detail: `it forfeited in the match against the old code (${ownFault.reason}): ${ownFault.detail}`,
    };
  }
  const [ownRegret, oldRegret] = regrets;
  if (wasPerfect && oldRegret === 0 && ownRegret) return LOST_PERFECTION;
  const lead = field.ranking.isMean ? `a mean lead of ${signed(meanLead)}` : `${signed(elo, fixed)} Elo`;
  const result = `it has ${lead} against the old code after ${counted(pairs, "pair")}`;
  if (accepted === "elo1") return { verdict: "ok", detail: `${result}, which rules out a loss of ${-elo0} Elo` };
  if (accepted === "elo0") return { verdict: "weaker", detail: result };
  if (ownFault && oldFault) return { verdict: "failed", detail: sentence.replace(/\.$/, "") };
  return {
    verdict: "failed",
    detail: `its strength was still open after ${counted(pairs, "pair")}; raise --strength-time`,
  };
}

function sameMovesOn(boards: number): Strength {
  // By the rule of three, a difference on 3 in N boards shows within N boards 19 times in 20.
  const rarity = `a difference on fewer than 1 board in ${fixed(Math.floor(boards / 3))} could be missed`;
  const detail = `it makes the same moves as before on ${counted(boards, "board")}, so no match was needed; ${rarity}`;
  return { verdict: "ok", detail, hasSameMoves: true };
}

/** Plays two versions on the same boards and, unless they make the same moves, in a match. */
export async function compareStrength(
  { now, old, wasPerfect }: { now: Subject; old: Subject; wasPerfect: boolean },
  session: RulesSession,
  limitMs: number,
  tell: Tell,
): Promise<Strength> {
  const { entrants: opponents } = await loadPlan(session, usualOpponents(session.game, usualRankBy(session.game)));
  const rivals = { now, old, opponents, boards: boardsOfMatch(session) };
  const onBoards = (boards: number) => tell(`the same moves on ${counted(boards, "board")} so far`);
  const sameBoards = await boardsWithSameMoves(rivals, session, countdown(limitMs), onBoards);
  if (sameBoards !== undefined) return sameMovesOn(sameBoards);

  const match = matchBetween(rivals, session);
  const stalled = await playMatch(match, session, limitMs, tell);
  if (stalled === undefined) return { ...strengthFrom(resultsOf(match, true), wasPerfect), hasSameMoves: false };
  return {
    verdict: "failed",
    detail: `${stalled === 0 ? "it" : "the old code"} timed out in the match between the two`,
  };
}

/**
 * Whether a subject plays worse than its former self. Boards are a sample, so a difference on a few shows nothing by
 * itself.
 */
export async function judgeStrength(now: SubjectGames, before: Before, limitMs: number, tell: Tell): Promise<Strength> {
  const wasPerfect = (before.kind === "code" ? before.played.meanRegret : before.measured.mean_regret) === 0;
  if (wasPerfect && now.meanRegret) return { ...LOST_PERFECTION, hasSameMoves: false };
  if (before.kind === "figures") {
    return playsWorse(before.measured.losses, now.losses)
      ? { verdict: "weaker", detail: "it does worse than the stored results on the same boards, beyond chance" }
      : { verdict: "ok", detail: "it does no worse than the stored results on the same boards" };
  }
  const { session } = now.set;
  const old = before.played.subject;
  if (now.madeSameMovesAs(before.played) && (await haveSameCode(now.subject, old, session))) {
    const detail =
      "its code and data are the same but for names and comments, and so are its moves, so no match was needed";
    return { verdict: "ok", detail, hasSameMoves: true };
  }
  return compareStrength({ now: now.subject, old, wasPerfect }, session, limitMs, tell);
}
