import { InputError } from "../../../games/input-error.ts";
import { emptyLedger } from "../../core/ledger.ts";
import type { Schedule } from "../../core/tournament.ts";
import { comparisonPlan, keepsGoing, loadStarters, refuseTwins } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import type { NewRunRequest } from "../../session/requests/run.ts";
import { claimFolder, firstBoards } from "../../session/session.ts";
import { emptyFiles } from "../../store/checkpoint.ts";
import { isReplacedIn } from "../../store/out-folder.ts";
import { newRunInfo, type Run, type StoredBoardsFile, saveInputs, saveManifest } from "../../store/run-folder.ts";

function storedBoardsFile({ session: { boardsFile }, out }: NewRunRequest): StoredBoardsFile | undefined {
  if (!boardsFile) return undefined;
  const { boards, path } = boardsFile;
  const willBeReplaced = path !== undefined && out?.path !== undefined && isReplacedIn(out.path, path);
  return { asset: boards.asset, path: willBeReplaced ? undefined : path };
}

/** How many of the first entrants a format cannot do without. */
const neededIn = ({ format }: Schedule) => ({ compare: 2, gauntlet: 1, "round-robin": 0, knockout: 0 })[format];

/** Sets up a run, and tries its entrants and its game. Nothing is written yet. */
export async function newRun(request: NewRunRequest): Promise<Run> {
  const { session, specs, schedule, asGiven } = request;
  const { game, boardsFile } = session;
  const { plan: loaded, notStarted } = await loadStarters(session, specs, neededIn(schedule));
  const plan = schedule.test ? comparisonPlan(session, loaded) : refuseTwins(loaded);
  const fewestEntrants = Math.max(game.players, schedule.format === "round-robin" ? 1 : 2);
  if (notStarted.length > 0 && plan.entrants.length < fewestEntrants) {
    const reasons = notStarted.map(({ strategy, detail }) => `${strategy} did not start:\n${detail}`);
    throw new InputError(["too few entrants can start:", ...reasons].join("\n\n"));
  }
  await prepareFor(session, plan, firstBoards(session));

  const usesPaths = boardsFile || plan.game.file || plan.entrants.some(({ source }) => source.kind !== "built-in");
  const info = newRunInfo({ ...asGiven, cwd: usesPaths ? session.cwd : undefined }, storedBoardsFile(request));
  if (keepsGoing(session, specs)) info.notStarted = notStarted;
  return { kind: "run", plan, schedule, info, game, boards: boardsFile?.boards, ledger: emptyLedger() };
}

/**
 * Gives a new run its folder, if it is to have one. Once the manifest is saved, the folder is this run's and can be
 * resumed.
 */
export function beginFolder(run: Run, { session, out }: NewRunRequest): void {
  if (!out) return;
  const files = emptyFiles(claimFolder(session, out), run.info.id);
  saveInputs({ ...run, files }, session.assets);
  saveManifest({ ...run, files });
  run.files = files;
}
