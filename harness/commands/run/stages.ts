import { type Lineup, type Pairing, pairLineup } from "../../core/lineup.ts";
import { headToHeadOf, lineupOf, playsInRounds, type Tournament } from "../../core/tournament.ts";
import { matchesOf } from "../../results/bracket.ts";
import { bracketOf } from "../../results/knockout.ts";
import type { TestState } from "../../statistics/sequential.ts";

/** A part of a tournament in which every board has the same lineup: a round of a knockout, or else all of it. */
export interface Stage {
  index: number;
  lineup: Lineup;
  gamesDone: number;
}

export function testStateOf(tournament: Tournament): TestState | undefined {
  const { test } = tournament.schedule;
  return test && headToHeadOf(tournament).state(test);
}

function stageOf({ ledger }: Tournament, index: number, lineup: Lineup): Stage {
  const boardsDone = ledger.stages[index]?.boards ?? 0;
  return { index, lineup, gamesDone: boardsDone * lineup.games.length + ledger.openBoard.games.length };
}

function nextRound(tournament: Tournament): Stage | undefined {
  const open = matchesOf(bracketOf(tournament)).filter(({ winner }) => winner === undefined);
  if (open.length === 0) return undefined;
  const [{ round }] = open;
  const pairings = open.filter((match) => match.round === round).map(({ first, second }) => [first, second] as Pairing);
  return stageOf(tournament, round - 1, pairLineup(pairings));
}

/** What to play next, given only the ledger. That is all there is to resuming. */
export function nextStage(tournament: Tournament): Stage | undefined {
  if (playsInRounds(tournament)) return nextRound(tournament);
  const stage = stageOf(tournament, 0, lineupOf(tournament));
  const isDecided = stage.gamesDone > 0 && Boolean(testStateOf(tournament)?.accepted);
  const isPlayedOut = stage.gamesDone >= tournament.schedule.boards * stage.lineup.games.length;
  return isDecided || isPlayedOut ? undefined : stage;
}
