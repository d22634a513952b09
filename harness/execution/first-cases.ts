// A tester's failure is its solver's forfeit, but a tester that always fails is broken. So the first cases are held
// back until one has a score, and nothing is stored of a broken tester.

import { InputError } from "../../games/input-error.ts";
import { counted } from "../base/figures.ts";
import type { BatchResult, Work } from "../core/batch.ts";

const BOARDS_TO_FAIL = 20;
const LINES_QUOTED = 15;

type Played = { result: BatchResult; work: Work };

export function beginsWithTester({ plan, lineup, firstGame }: Work): boolean {
  return plan.game.referee !== undefined && lineup.games[0].length === 1 && firstGame === 1;
}

/** A result's rows and hashes lie in memory that the next batch uses again. */
function lasting({ result, work }: Played): Played {
  const { boardRows, hashes } = result;
  const copies = {
    boardRows: boardRows.slice(),
    hashes: { boards: hashes.boards.slice(), games: hashes.games.slice() },
  };
  return { work, result: { ...result, ...copies } };
}

function brokenTester(held: Played[]): InputError {
  const faults = held.flatMap(({ result }) => result.faults);
  const { detail, output } = faults[0];
  const said = output ? `It printed:\n${output.split("\n").slice(-LINES_QUOTED).join("\n")}` : "It printed nothing.";
  return new InputError(
    `the tester gave no score in any of its first ${counted(faults.length, "case")}, so it or every solver is broken. In the first, ${detail}. ${said}`,
  );
}

export async function* unlessAllFail(batches: AsyncIterable<Played>, signal?: AbortSignal): AsyncGenerator<Played> {
  const held: Played[] = [];
  let isWorking = false;
  let boards = 0;
  for await (const played of batches) {
    if (isWorking) {
      yield played;
      continue;
    }
    const { result, work } = played;
    held.push(lasting(played));
    boards += (result.to - result.from) / work.lineup.games.length;
    isWorking = result.faults.length < result.to - result.from;
    if (isWorking) {
      yield* held;
    } else if (boards >= BOARDS_TO_FAIL) {
      break;
    }
  }
  if (!isWorking && held.length > 0 && !signal?.aborted) throw brokenTester(held);
}
