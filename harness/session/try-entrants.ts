// Starts each outside entrant once, so that one that cannot start is found before any game.

import { InputError } from "../../games/input-error.ts";
import { inLanes } from "../base/in-lanes.ts";
import { memoryText } from "../base/units.ts";
import { optionsOf } from "../core/contestant.ts";
import { BotFault, type Fault, ranOutOfMemory } from "../core/fault.ts";
import type { Entrant, Plan } from "../core/plan.ts";
import type { BotFacts, Player } from "../core/player.ts";
import { Pool } from "../execution/pool.ts";
import { CannotStart, withOwnFileName } from "../players/cannot-start.ts";
import { isUsersCode, playedAt } from "../players/make-player.ts";
import { RemotePlayer } from "../players/remote-player.ts";
import type { Session } from "./session.ts";

const LINES_QUOTED = 12;
/** A thread takes as long to start as several bots do. */
const ENTRANTS_PER_THREAD = 4;
/** What Node prints when it aborts tells a bot's author nothing. */
const NATIVE_TRACE = /Native stack trace/;
const ABORTED = /stack trace|SIG(ABRT|SEGV|TRAP|ILL)/;

async function faultOnStarting(player: Player, entrant: Entrant): Promise<Fault | undefined> {
  try {
    await player.prepare(optionsOf(entrant));
    return undefined;
  } catch (error) {
    if (!(error instanceof BotFault)) throw error;
    return player.finish(error.fault);
  }
}

function cannotStart({ spec }: Entrant, fault: Fault, memoryBytes: number | undefined): CannotStart {
  const { detail, output = "" } = fault;
  const said = withOwnFileName(output, spec).trim().split("\n").slice(-LINES_QUOTED).join("\n");
  const mayNeedMemory = memoryBytes && (ranOutOfMemory(fault) || ABORTED.test(detail + output));
  const advice = mayNeedMemory ? `; it may need more than --memory ${memoryText(memoryBytes)}` : "";
  return new CannotStart(
    spec,
    "cannot start",
    `${detail}${advice}${said && !NATIVE_TRACE.test(output) ? `\n${said}` : ""}`,
  );
}

/** Gives what each entrant says of itself, or else why it cannot start. */
export async function tryEach(
  { game, assets, workers }: Session,
  plan: Plan,
): Promise<(BotFacts | CannotStart | undefined)[]> {
  // Under a referee program the bots speak its language, not ours.
  if (game.kind === "referee-program") return [];
  const lanes = Math.min(workers, Math.ceil(plan.entrants.filter(isUsersCode).length / ENTRANTS_PER_THREAD));
  // All the calls of one player must reach the same thread, so each lane has a pool of its own.
  const pools = Array.from({ length: lanes }, () => new Pool(1, assets));
  try {
    return await inLanes([...plan.entrants.entries()], lanes, async ([index, entrant], lane) => {
      if (!isUsersCode(entrant)) return undefined;
      const player = new RemotePlayer((call) => pools[lane].call(plan, call), index, entrant.source, playedAt(game));
      const fault = await faultOnStarting(player, entrant);
      return fault ? cannotStart(entrant, fault, plan.limits.memoryBytes) : player.facts;
    });
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
}

/** If there are any failures, this throws one error that names them all. */
export function refuseFailures(failures: InputError[], advice = ""): void {
  const messages = [...new Set(failures.map(({ message }) => message))];
  if (messages.length === 1) throw failures[0];
  if (messages.length > 1)
    throw new InputError([`${messages.length} entrants cannot start${advice}:`, ...messages].join("\n\n"));
}

/** Gives what each entrant says of itself, and throws if any of them cannot start. */
export async function tryEntrants(session: Session, plan: Plan): Promise<(BotFacts | undefined)[]> {
  const outcomes = await tryEach(session, plan);
  refuseFailures(outcomes.filter((outcome) => outcome instanceof CannotStart));
  return outcomes as (BotFacts | undefined)[];
}
