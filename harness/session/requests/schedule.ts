import type { RankBy } from "../../../games/game.ts";
import { InputError } from "../../../games/input-error.ts";
import type { Parsed } from "../../../games/options.ts";
import type { OpenGame } from "../../core/open-game.ts";
import { usualRankBy } from "../../core/ranking.ts";
import type { ComparisonTest, Schedule } from "../../core/tournament.ts";
import { countBoards } from "../choose-boards.ts";
import type { COMPARE_FLAGS, RUN_FLAGS } from "../command-flags.ts";
import type { Session } from "../session.ts";

const USUAL_MAX_BOARDS = 100_000;

type CompareValues = Parsed<typeof COMPARE_FLAGS>;

/** Returns the words to add to "has no solver" if a flag would give the game one. */
export function solverHint(game: OpenGame): string | undefined {
  return game.kind === "rules" && game.solverFlag ? ` without ${game.solverFlag}` : undefined;
}

export function chooseRankBy(asked: RankBy | undefined, game: OpenGame): RankBy {
  const rankBy = asked ?? usualRankBy(game);
  if (rankBy === "regret" && !game.hasSolver) {
    throw new InputError(
      `--rank-by regret needs a solver, and ${game.name} has none${solverHint(game) ?? ""}; try margin`,
    );
  }
  if (rankBy === "relative" && (game.seating.kind !== "solo" || game.isUnseeded)) {
    throw new InputError("--rank-by relative is for one player, on boards that all entrants share; try score");
  }
  return rankBy;
}

function testOf(values: CompareValues): ComparisonTest {
  const { alpha, beta, require } = values;
  const usual = require === "not-weaker" ? { elo0: -10, elo1: 0 } : { elo0: 0, elo1: 10 };
  const { elo0 = usual.elo0, elo1 = usual.elo1 } = values;
  if (elo0 >= elo1) throw new InputError(`--elo0 (${elo0}) must be less than --elo1 (${elo1})`);
  if (alpha + beta >= 1) throw new InputError("--alpha and --beta must add up to less than 1");
  if (require === "stronger" && elo0 < 0) {
    throw new InputError(
      "--require stronger needs an --elo0 of 0 or more; for a negative one, use --require not-weaker",
    );
  }
  return { elo0, elo1, alpha, beta, require };
}

function coverageOf(boards: number, { boardsFile, game }: Session): Schedule["coverage"] {
  if (boardsFile) return boards === boardsFile.boards.length ? "file" : undefined;
  return boards === game.deckSize() ? "deck" : undefined;
}

export function runSchedule({ format, boards, rankBy }: Parsed<typeof RUN_FLAGS>, session: Session): Schedule {
  const count = countBoards(boards, session);
  return { format, rankBy: chooseRankBy(rankBy, session.game), boards: count, coverage: coverageOf(count, session) };
}

export function compareSchedule(values: CompareValues, session: Session): Schedule {
  const { boards, maxBoards } = values;
  const rankBy = chooseRankBy(values.rankBy, session.game);
  if (boards !== undefined && maxBoards !== undefined) throw new InputError("give --boards or --max-boards, not both");
  // A board that came round again would count as new evidence, so by default a comparison ends with its list.
  const listed = session.boardsFile?.boards.length ?? session.game.deckSize();
  const asked = boards === undefined ? (maxBoards ?? listed ?? USUAL_MAX_BOARDS) : countBoards(boards, session);
  const most = session.boardsFile ? Math.min(asked, session.boardsFile.boards.length) : asked;
  return { format: "compare", rankBy, boards: most, coverage: coverageOf(most, session), test: testOf(values) };
}
