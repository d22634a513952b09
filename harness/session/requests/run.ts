import { InputError } from "../../../games/input-error.ts";
import { counted } from "../../base/figures.ts";
import { type OpenGame, usualEntrants } from "../../core/open-game.ts";
import type { Schedule } from "../../core/tournament.ts";
import type { OutRequest } from "../../store/out-folder.ts";
import type { StoredRequest, StoredRun } from "../../store/run-folder.ts";
import { outRequestOf } from "../choose-out.ts";
import { COMPARE_FLAGS, RUN_FLAGS } from "../command-flags.ts";
import { findEntrants, withRanges } from "../find-entrants.ts";
import { type Input, peekFlags } from "../input.ts";
import { usualOpponents } from "../opponents.ts";
import { drawSeedIfGuessable, openSession, type Session } from "../session.ts";
import { hasUsersCode, parseSpecs, type Spec, textsOfEntrants } from "../spec.ts";
import type { Workspace } from "../workspace.ts";
import { compareSchedule, runSchedule } from "./schedule.ts";

export interface NewRunRequest {
  kind: "new";
  session: Session;
  specs: Spec[];
  schedule: Schedule;
  /** Nothing is written without this. */
  out: OutRequest | undefined;
  /** The run keeps this, for resuming and for the command in its report. */
  asGiven: Omit<StoredRequest, "cwd">;
  wantsReport: boolean;
}

export interface ResumeRequest {
  kind: "resume";
  session: Session;
  /** Its folder is locked, and its code is known to be unchanged. */
  run: StoredRun;
  /** Whether to go on without playing some of its games again. */
  acceptsChanges: boolean;
  wantsReport: boolean;
}

export type RunRequest = NewRunRequest | ResumeRequest;

function refuseBadComparison(compared: number, opponents: number, { name, seating, players }: OpenGame): void {
  if (compared < 2 || (compared > 2 && seating.kind !== "table")) {
    throw new InputError(
      `compare takes two entrants, not ${compared}${compared > 2 ? "; name their opponents with --against" : ""}`,
    );
  }
  if (seating.kind === "solo" && opponents > 0)
    throw new InputError(`--against: ${name} is played alone, so the two share boards instead`);
  const others = compared - 2 + opponents;
  if (seating.kind === "table" && others >= players) {
    throw new InputError(
      `compare takes two entrants, and up to ${players - 1} others for them to play against, not ${others}`,
    );
  }
}

function refuseBadField(entrants: number, format: Schedule["format"], { name, players, seating }: OpenGame): void {
  if (entrants === 0) throw new InputError("name the entrants: this game has no built-in strategies");
  if (seating.kind === "table" && format === "knockout") {
    throw new InputError(`a knockout is of matches between two, and ${name} seats ${players}; use a round robin`);
  }
  if (seating.kind === "table" && entrants < players) {
    const thereAre = `there ${entrants === 1 ? "is" : "are"} ${counted(entrants, "entrant")}`;
    throw new InputError(
      `${name} has ${players} seats, and ${thereAre}; add others, or enter one again under a label, as in copy=ENTRANT`,
    );
  }
  if (entrants === 1 && (seating.kind === "pair" || format !== "round-robin")) {
    throw new InputError(
      `a ${format} needs at least two entrants; add an opponent, such as random. A folder is written with a slash, as in class/`,
    );
  }
}

async function readNewRun(entrants: unknown, input: Input, workspace: Workspace) {
  const { session, flags } = await openSession(RUN_FLAGS, input, workspace);
  const named = await withRanges(findEntrants(entrants, workspace), session);
  const specs = named.length > 0 ? named : parseSpecs(usualEntrants(session.game));
  const schedule = runSchedule(flags.values, session);
  refuseBadField(specs.length, schedule.format, session.game);
  return { session, flags, specs, schedule };
}

async function readNewComparison(entrants: unknown, input: Input, workspace: Workspace) {
  const { session, flags } = await openSession(COMPARE_FLAGS, input, workspace);
  const compared = await withRanges(findEntrants(entrants, workspace), session);
  const named = await withRanges(findEntrants(flags.lists.against ?? [], workspace), session);
  const schedule = compareSchedule(flags.values, session);
  refuseBadComparison(compared.length, named.length, session.game);
  const opponents = named.length > 0 ? named : usualOpponents(session.game, schedule.rankBy);
  return { session, flags, specs: [...compared, ...opponents], schedule };
}

/** The request of `run` or of `compare`. Either command resumes whatever the folder holds. */
export async function readRunRequest(
  command: "run" | "compare",
  { entrants = [], ...input }: Input,
  workspace: Workspace,
): Promise<RunRequest> {
  const { resume } = peekFlags({ resume: RUN_FLAGS.resume }, input);
  if (resume !== undefined) {
    // The schemas of stored files take a while to load, and a new run has no use for them.
    const { readResumeRequest } = await import("./resume-run.ts");
    return readResumeRequest(resume, textsOfEntrants(entrants), input, workspace);
  }
  const read = command === "run" ? readNewRun : readNewComparison;
  const { session, flags, specs, schedule } = await read(entrants, input, workspace);
  if (hasUsersCode(specs)) drawSeedIfGuessable({ session, flags });
  const against = flags.lists.against && textsOfEntrants(flags.lists.against);
  const asGiven = { entrants: textsOfEntrants(entrants), against, settings: flags.toStore };
  return { kind: "new", session, specs, schedule, out: outRequestOf(flags), asGiven, wantsReport: flags.values.report };
}
