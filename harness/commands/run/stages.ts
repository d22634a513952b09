import type { Lineup } from "../../core/batch.ts";
import { CLUSTER, PAIRING, type Tally } from "../../core/tally.ts";
import { type TestState, testState } from "../../statistics/sequential.ts";
import type { Run } from "../../store/progress.ts";
import { type Bracket, buildBracket, matchesOf } from "./bracket.ts";
import { everyPairing, gauntletPairings, lineupOf, type Pairing } from "./lineups.ts";

/** A one-player knockout needs no rounds: every entrant's scores serve for all its matches. */
const playsInRounds = ({ manifest, game }: Run) => manifest.schedule.format === "knockout" && game.players === 2;

export interface MatchScore {
  firstPoints: number;
  secondPoints: number;
  /** In total, for the first. */
  margin: number;
}

export function matchScore(run: Run, first: number, second: number, round: number): MatchScore | undefined {
  const tally: Tally | undefined = run.progress.stages[playsInRounds(run) ? round - 1 : 0];
  if (tally?.boards !== run.manifest.schedule.boards) return undefined;
  const sums = tally.pairing(first, second);
  return {
    firstPoints: sums[PAIRING.wins] + sums[PAIRING.draws] / 2,
    secondPoints: sums[PAIRING.losses] + sums[PAIRING.draws] / 2,
    margin: sums[PAIRING.margin + CLUSTER.x],
  };
}

/** A match goes by points, then by total margin, then to the better seed. */
export function bracketOf(run: Run): Bracket {
  return buildBracket(run.manifest.plan.entrants.length, (first, second, round) => {
    const score = matchScore(run, first, second, round);
    return score && ((score.firstPoints - score.secondPoints || score.margin) >= 0 ? first : second);
  });
}

export function pairCounts({ progress }: Run): number[] {
  const sums = progress.stages[0]?.pairing(0, 1) ?? new Float64Array(PAIRING.fields);
  return Array.from(sums.subarray(PAIRING.pairScores, PAIRING.pairScores + 5));
}

export function testStateOf(run: Run): TestState | undefined {
  const { test } = run.manifest.schedule;
  return test && testState(pairCounts(run), test);
}

export interface Stage extends Lineup {
  index: number;
  boardsDone: number;
}

/** What to play next, given only what is stored. That is all there is to resuming. */
export function nextStage(run: Run): Stage | undefined {
  const { schedule, plan } = run.manifest;
  const entrants = plan.entrants.length;
  const stage = (index: number, pairings: Pairing[]) => ({
    ...lineupOf(pairings, entrants, run.game.players),
    index,
    boardsDone: run.progress.stages[index]?.boards ?? 0,
  });
  if (playsInRounds(run)) {
    const open = matchesOf(bracketOf(run)).filter(({ winner }) => winner === undefined);
    const round = open.filter((match) => match.round === open[0].round);
    return (
      open[0] &&
      stage(
        open[0].round - 1,
        round.map(({ first, second }) => [first, second] as Pairing),
      )
    );
  }
  const only = stage(0, schedule.format === "gauntlet" ? gauntletPairings(entrants) : everyPairing(entrants));
  const isDecided = only.boardsDone > 0 && Boolean(testStateOf(run)?.accepted);
  return only.boardsDone < schedule.boards && !isDecided ? only : undefined;
}

export function plannedGames({ manifest, game }: Run): number {
  const entrants = manifest.plan.entrants.length;
  const { format, boards } = manifest.schedule;
  if (game.players === 1) return boards * entrants;
  return boards * (entrants - 1) * (format === "round-robin" ? entrants : 2);
}
