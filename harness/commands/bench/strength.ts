// The gate's check that today's code plays no worse than the saved code.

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
import type { Before } from "./gate.ts";
import type { SubjectGames } from "./subject-games.ts";
import type { Subject } from "./subjects.ts";
import { playsWorse } from "./verdict.ts";

/** This tests no loss against one of 10 Elo. Each risk is well below one in twenty. */
const FINE = { elo0: -10, elo1: 0, alpha: 0.01, beta: 0.01 };
/** Bots that are too slow to settle that in FINE_MS get this test, which takes a quarter of the games. */
const COARSE = { ...FINE, elo0: -20 };
const FINE_MS = 20_000;
const MAX_PAIRS = 100_000;

export type Strength = { verdict: "ok" } | { verdict: "weaker" | "failed"; why: string };

const OK: Strength = { verdict: "ok" };
const LOST_PERFECTION: Strength = { verdict: "weaker", why: "it made no mistakes before, and now it does" };

/** A file's boards are a sample too, and playing them again would count the same luck twice. So generated ones follow them. */
function boardsOfMatch({ boardsFile, game }: RulesSession): BoardList | undefined {
  if (!boardsFile) return undefined;
  const { boards } = boardsFile;
  return boardList(MAX_PAIRS, (index) => (index < boards.length ? boardIn(boards, index) : game.board(index + 1)));
}

async function matchBetween(now: Subject, old: Subject, session: RulesSession): Promise<Tournament> {
  const { game } = session;
  const rankBy = usualRankBy(game);
  const entrants = [
    { ...now, label: "new" },
    { ...old, label: "old" },
  ];
  if (game.seating.kind === "table") entrants.push({ ...old, label: "others" });
  entrants.push(...(await loadPlan(session, usualOpponents(game, rankBy))).entrants);
  return {
    plan: planOf(session, entrants),
    game,
    schedule: { format: "compare", boards: MAX_PAIRS, rankBy: rankBy, test: FINE },
    ledger: emptyLedger(),
    boards: boardsOfMatch(session),
  };
}

/** Plays the match for as long as its test takes, or until the time is up. Returns the entrant whose timeouts stopped it, if any. */
async function playMatch(match: Tournament, session: RulesSession, limitMs: number): Promise<number | undefined> {
  const fineDeadline = AbortSignal.timeout(Math.min(FINE_MS, limitMs));
  const deadline = AbortSignal.timeout(limitMs);
  const job = new TournamentJob(match);
  const ending = await using(threadDriver(session, session.workers), async (driver) => {
    const early = await driver.play(job, fineDeadline);
    if (early.kind === "stalled" || !nextStage(match)) return early;
    match.schedule.test = COARSE;
    return driver.play(job, deadline);
  });
  return ending.kind === "stalled" ? ending.entrant : undefined;
}

function strengthFrom({ comparison, faults, field }: TournamentResults, wasPerfect: boolean): Strength {
  const { accepted, pairs, elo, regrets, sentence, lead: meanLead } = (comparison as ComparisonFindings).figures;
  const [ownFault, oldFault] = ["new", "old"].map((label) => faults.find(({ strategy }) => strategy === label));
  if (ownFault && ownFault.reason !== "timeout" && !oldFault) {
    return { verdict: "failed", why: `${ownFault.reason} in the match against the saved code: ${ownFault.detail}` };
  }
  if (wasPerfect && regrets[1] === 0 && regrets[0]) return LOST_PERFECTION;
  if (accepted === "elo1") return OK;
  if (accepted === "elo0") {
    const lead = field.ranking.isMean ? `a mean lead of ${signed(meanLead)}` : `${signed(elo, fixed)} Elo`;
    return { verdict: "weaker", why: `it has ${lead} against the saved code after ${counted(pairs, "pair")}` };
  }
  if (ownFault && oldFault) return { verdict: "failed", why: sentence };
  return {
    verdict: "failed",
    why: `its strength was still open after ${counted(pairs, "pair")}; raise --strength-time`,
  };
}

/** Whether a subject plays worse than its former self. Boards are a sample, so a difference on a few shows nothing by itself. */
export async function judgeStrength(
  now: SubjectGames,
  { played, measured }: Before,
  limitMs: number,
): Promise<Strength> {
  if (now.subject.isSolver) return OK;
  const wasPerfect = (played?.meanRegret ?? measured.mean_regret) === 0;
  if (wasPerfect && now.meanRegret) return LOST_PERFECTION;
  if (!played) {
    return playsWorse(measured.losses, now.losses)
      ? { verdict: "weaker", why: "it does worse on the same boards, beyond chance" }
      : OK;
  }
  if (now.isSameAs(played)) return OK;

  const { session } = now.set;
  const match = await matchBetween(now.subject, played.subject, session);
  const stalled = await playMatch(match, session, limitMs);
  if (stalled === undefined) return strengthFrom(resultsOf(match, true), wasPerfect);
  return {
    verdict: "failed",
    why: `${stalled === 0 ? "it" : "the saved code"} timed out in the match between the two`,
  };
}
