import type { GameParts, Seat } from "../../../games/game.ts";
import { GameState } from "../../../games/game-state.ts";
import { InputError } from "../../../games/input-error.ts";
import { Clock } from "../../core/clock.ts";
import { optionsOf } from "../../core/contestant.ts";
import { neverEndless } from "../../core/endless-game.ts";
import { GameRecord, type SeatRecord } from "../../core/game-record.ts";
import { type RulesGame, usualEntrants } from "../../core/open-game.ts";
import { startUpMs, type TimeLimits } from "../../core/plan.ts";
import type { Player } from "../../core/player.ts";
import { Referee } from "../../core/referee.ts";
import type { Transcript } from "../../core/review.ts";
import { seedsOfBoard, smallSeed } from "../../core/seeds.ts";
import { using } from "../../execution/executor.ts";
import { Inline } from "../../execution/inline.ts";
import type { Dialogue } from "../../players/dialogue.ts";
import { LEFT, PersonPlayer } from "../../players/person-player.ts";
import { loadPlan } from "../../session/make-plan.ts";
import { prepareGame } from "../../session/prepare-game.ts";
import type { PlayRequest } from "../../session/requests/play.ts";
import type { RulesSession } from "../../session/session.ts";
import { parseSpecs, type Spec } from "../../session/spec.ts";
import { Commentary } from "./commentary.ts";

/** Starts a code-breaker afresh for each move, since the person may take an answer back and no bot expects that. */
function withoutMemory(player: Player): Player {
  let start = (): unknown => undefined;
  return {
    get ownMs() {
      return player.ownMs;
    },
    get facts() {
      return player.facts;
    },
    prepare: (options) => player.prepare(options),
    start(setup, seat) {
      start = () => player.start(setup, seat);
      return undefined;
    },
    async move(view) {
      await start();
      return player.move(view);
    },
    end: (scores) => player.end(scores),
    finish: (fault) => player.finish(fault),
    takeOutput: () => player.takeOutput(),
    close: () => player.close(),
  };
}

interface Opponent extends Pick<SeatRecord, "player" | "options" | "seed"> {
  label: string;
}

/** The opponents take the other seats in their order. */
async function playAs(
  seat: Seat,
  dialogue: Dialogue,
  game: GameParts,
  { board, chanceSeed }: Omit<Transcript, "moves">,
  opponents: Opponent[] = [],
  limits: TimeLimits = { moveTimeMs: Infinity },
): Promise<void> {
  const record = new GameRecord(opponents.length + 1);
  const position = new GameState(game);
  const person = new PersonPlayer(dialogue, game, record, position);
  const names = opponents.map(({ label }) => label).toSpliced(seat, 0, "you");
  const commentary = new Commentary(dialogue, game, record, position, seat, names);
  // A person who leaves wants the game to end, and not to watch a stand-in.
  record.isScoredAfterForfeit = false;
  record.board = board;
  record.chanceSeed = chanceSeed;
  record.perfectPlay = game.solve?.(board);
  record.seats[seat].player = person;
  for (const [i, { player, options, seed }] of opponents.entries())
    Object.assign(record.seats[i < seat ? i : i + 1], { player, options, seed, board });
  commentary.introduce();
  await new Referee(game, new Clock(limits), record, commentary, position).play();
  if ((opponents.length === 0 || game.display.drawsEveryMove) && record.fault?.rule !== LEFT) person.show();
  commentary.conclude();
}

/** A user's game runs in this thread, where no watchdog would stop a function of it that never returns. */
function guarded({ game, gamePlan, limits }: RulesSession): GameParts {
  if (!gamePlan.file) return game;
  const guard = <Part extends object>(part: Part) => neverEndless(game.name, startUpMs(limits), part);
  return { ...game, rules: guard(game.rules), views: guard(game.views), notation: guard(game.notation) };
}

function withSecretHolder(game: RulesGame): GameParts {
  if (!game.withSecretHolder)
    throw new InputError(`--computer-guesses is for the code-breaking games, not ${game.name}`);
  return game.withSecretHolder();
}

/** Returns a spec for each seat but the person's. If none is named, the game's strongest usual entrant plays. */
function opponentSpecs({ session: { game }, bots }: PlayRequest): Spec[] {
  const usual = game.entrants.length > 0 ? game.entrants : usualEntrants(game);
  const specs = bots.length > 0 ? bots : parseSpecs(usual.slice(-1));
  const seats = game.seating.matchSize - 1;
  if (specs.length !== 1 && specs.length !== seats) {
    throw new InputError(`name one entrant to play against${seats > 1 ? `, or ${seats}` : ""}`);
  }
  return Array.from({ length: seats }, (_, i) => specs[i] ?? specs[0]);
}

/** Lets a person play one game. */
export async function play(request: PlayRequest, dialogue: Dialogue): Promise<void> {
  const { session, board, bots, takesSecondSeat, holdsSecret } = request;
  const { game, seed, assets, warnings } = session;
  await prepareGame(session, [board]);
  const parts = holdsSecret ? withSecretHolder(game) : guarded(session);
  const start = { board, chanceSeed: seedsOfBoard(seed, 1).chance };
  if (game.seating.kind === "solo" && !holdsSecret) {
    if (bots.length > 0 || takesSecondSeat) throw new InputError(`you play ${game.name} alone, without an opponent`);
    return playAs(0, dialogue, parts, start);
  }

  const seat = takesSecondSeat || holdsSecret ? 1 : 0;
  const plan = await loadPlan(session, opponentSpecs(request));
  await using(new Inline(plan, game, assets, warnings.tellAgain, true), ({ players }) => {
    const opponents = plan.entrants.map((entrant, i) => ({
      label: plan.entrants.length > 1 ? `${entrant.label} (seat ${i < seat ? i : i + 1})` : entrant.label,
      player: holdsSecret ? withoutMemory(players.get(i)) : players.get(i),
      options: optionsOf(entrant),
      seed: (smallSeed(seed) >>> 1) ^ i,
    }));
    return playAs(seat, dialogue, parts, start, opponents, plan.limits);
  });
}
