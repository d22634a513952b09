// Tries a frozen copy when it is added, so that whatever it lacks shows before it has played a rated game.

import { InputError, isInputError } from "../../../games/input-error.ts";
import { now } from "../../core/clock.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { dealsOf } from "../../core/deals.ts";
import { ranOutOfMoves } from "../../core/fault.ts";
import type { Plan } from "../../core/plan.ts";
import type { Driver } from "../../execution/driver.ts";
import { type Difference, differencesBetween, type Outcome, outcomeOf } from "../../execution/same-play.ts";
import { type PlayedGame, playAll } from "../../execution/trial.ts";
import { CannotStart } from "../../players/cannot-start.ts";
import { firstBoards, type Session } from "../../session/session.ts";
import { loadGame } from "../../store/load-game.ts";

/** A bot that only sometimes fails gets this many boards to finish one. One that hangs is waited for less often. */
const TRIAL_BOARDS = 30;
const TRIAL_TIMEOUTS = 3;
/** Once a game is finished, more boards are played for about this long. */
const TRIAL_MS = 200;
const FEWEST_GAMES = 3;
const LINES_QUOTED = 6;
const FROZEN_HINT = "If it needs files that it does not name, add them with --with FILE";

/** Plays the plan's only entrant against itself on one of the first boards. */
type SelfPlay = (board: number) => Promise<PlayedGame>;

async function selfPlayOf(plan: Plan, session: Session, driver: Driver): Promise<SelfPlay> {
  const game = plan.game.referee ? await loadGame(plan, session.assets.folder) : session.game;
  const trial = {
    plan,
    contestants: contestantsOf(plan, ["version"]),
    deals: dealsOf(game, undefined),
    games: [new Array<number>(game.players).fill(0)],
  };
  return async (index) => {
    const boards = firstBoards(session).slice(index, index + 1);
    const [played] = await playAll(driver, game, { ...trial, boards, boardsBefore: index });
    return played;
  };
}

/** A game that ran out of moves counts as played, since many a sound bot never reaches the end against itself. */
const isPlayed = ({ fault }: PlayedGame) => !fault || ranOutOfMoves(fault);

async function firstGames(play: SelfPlay, boards: number): Promise<PlayedGame[]> {
  const games = [await play(0)];
  const deadline = now() + TRIAL_MS;
  function isEnough(): boolean {
    if (games.some(isPlayed)) return games.length >= FEWEST_GAMES && now() > deadline;
    return games.filter(({ fault }) => fault?.reason === "timeout").length >= TRIAL_TIMEOUTS;
  }
  while (games.length < Math.min(boards, TRIAL_BOARDS) && !isEnough()) games.push(await play(games.length));
  return games;
}

function cannotPlay(spec: string, { fault }: PlayedGame): InputError {
  const output = fault?.output?.trim();
  const said = output ? `\n${output.split("\n").slice(-LINES_QUOTED).join("\n")}` : "";
  const detail = `${fault?.reason}: ${fault?.detail}${said}\nIt was tried from its frozen copy. ${FROZEN_HINT}`;
  return new CannotStart(spec, "cannot play one game", detail);
}

function playsDifferently(spec: string, [{ index, how }]: Difference[]): InputError {
  return new InputError(
    `${spec} plays differently once it is frozen (on board ${index + 1}, ${how}). Most likely it reads a file that was not kept. ${FROZEN_HINT}`,
  );
}

/** Throws if the frozen copy cannot play, or plays differently from the original. Each plan has only that entrant. */
export async function refuseUnfaithfulCopy(live: Plan, frozen: Plan, session: Session, driver: Driver): Promise<void> {
  const { spec } = frozen.entrants[0];
  const playFrozen = await selfPlayOf(frozen, session, driver);
  const games = await firstGames(playFrozen, firstBoards(session).length).catch((error: unknown) => {
    throw isInputError(error)
      ? new InputError(`${error.message}\nIt was tried from a frozen copy. ${FROZEN_HINT}`)
      : error;
  });
  if (!games.some(isPlayed)) throw cannotPlay(spec, games[games.length - 1]);

  const playLive = await selfPlayOf(live, session, driver);
  const liveOutcomes: (Outcome | undefined)[] = [];
  for (const index of games.keys()) liveOutcomes.push(outcomeOf(await playLive(index)));
  const differences = await differencesBetween(liveOutcomes, games.map(outcomeOf), async (index) =>
    outcomeOf(await playFrozen(index)),
  );
  if (differences === undefined) {
    const kept = "Only the files that it names were kept";
    session.warnings.tell(
      `${spec} does not repeat its moves, so its frozen copy could not be checked. ${kept}; add others with --with FILE`,
    );
  } else if (differences.length > 0) {
    throw playsDifferently(spec, differences);
  }
}
