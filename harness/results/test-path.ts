import { LeadReader } from "../core/board-lead.ts";
import { noPairs } from "../core/head-to-head.ts";
import { type ComparisonTest, headToHeadOf, lineupOf, rankingOf } from "../core/tournament.ts";
import { GameReader } from "../store/game-reader.ts";
import { gamesByBoard } from "../store/read-games.ts";
import type { StoredRun } from "../store/run-folder.ts";

const MAX_POINTS = 400;

/** A comparison's log-likelihood ratio as the pairs came in. It takes a pass over the games. */
export function testPath(run: StoredRun, test: ComparisonTest): { pairs: number; llr: number }[] {
  const allPairs = headToHeadOf(run).pairs;
  const step = Math.ceil(allPairs / MAX_POINTS);
  const reader = new GameReader(run);
  const leads = new LeadReader(lineupOf(run).games, run.game.seating, rankingOf(run));
  const match = headToHeadOf(run, noPairs());
  const path = [{ pairs: 0, llr: 0 }];
  for (const rows of gamesByBoard(run)) {
    for (const lead of leads.readAll(reader.playedBoard(rows).sheet)) match.add(lead);
    const { pairs } = match;
    if (pairs % step === 0 || pairs === allPairs) path.push({ pairs, llr: match.state(test).llr });
  }
  return path;
}
