import { randomInt } from "node:crypto";
import type { GameParts, Seat } from "../../../games/game.ts";
import { GameState } from "../../../games/game-state.ts";
import { GAMES } from "../../../games/index.ts";
import { InputError } from "../../../games/input-error.ts";
import { withAssets } from "../../base/assets.ts";
import type { Given } from "../../base/settings.ts";
import { readSettings } from "../../base/settings.ts";
import { Clock } from "../../core/clock.ts";
import { contestantsOf, seedOfBoard, seedOfChance } from "../../core/contestant.ts";
import { neverEndless } from "../../core/endless-game.ts";
import { GameRecord, type SeatRecord } from "../../core/game-record.ts";
import { usualEntrants } from "../../core/open-game.ts";
import type { TimeLimits } from "../../core/plan.ts";
import type { Player } from "../../core/player.ts";
import { Referee } from "../../core/referee.ts";
import type { Transcript } from "../../core/review.ts";
import { using } from "../../execution/executor.ts";
import { Inline } from "../../execution/inline.ts";
import type { Dialogue } from "../../players/dialogue.ts";
import { LEFT, PersonPlayer } from "../../players/person-player.ts";
import { boardFromFlags } from "../../session/choose-boards.ts";
import { chooseGame } from "../../session/choose-game.ts";
import { PLAY_FLAGS } from "../../session/command-flags.ts";
import { GAME_FLAGS } from "../../session/flags.ts";
import type { Warner } from "../../session/make-plan.ts";
import { loadPlan, parseSpecs, readLimits } from "../../session/make-plan.ts";
import { prepareGame } from "../../session/prepare-game.ts";
import { Commentary } from "./commentary.ts";

/** Begins afresh for each move, since a breaker does not expect an answer to be taken back. */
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
  const commentary = new Commentary(
    dialogue,
    game,
    record,
    position,
    seat,
    opponents.map(({ label }) => label).toSpliced(seat, 0, "you"),
  );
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

export function play(dialogue: Dialogue, entrants: string[], given: Given, warner: Warner): Promise<void> {
  return withAssets(async (assets) => {
    const { second, computerGuesses, seed = randomInt(2 ** 31) } = readSettings(PLAY_FLAGS, given);
    const defaults = GAMES.find(({ name }) => name === readSettings(GAME_FLAGS, given).game)?.playOptions?.(given);
    const game = await chooseGame({ ...defaults, ...given, seed }, PLAY_FLAGS, assets, warner);
    const start = {
      board: boardFromFlags(given, game) ?? game.board(1),
      chanceSeed: seedOfChance(seedOfBoard(seed, 1)),
    };
    await prepareGame(game, [start.board], assets, warner);
    const reversed = computerGuesses ? game.withSecretHolder?.() : undefined;
    if (computerGuesses && !reversed)
      throw new InputError(`--computer-guesses is for the code-breaking games, not ${game.name}`);
    const limited = <Part extends object>(part: Part) =>
      game.plan.file ? neverEndless(game.name, game.patienceMs, part) : part;
    const parts = reversed ?? {
      ...game,
      rules: limited(game.rules),
      views: limited(game.views),
      notation: limited(game.notation),
    };
    if (game.players === 1 && !reversed) {
      if (entrants.length > 0 || second) throw new InputError(`you play ${game.name} alone, without an opponent`);
      return playAs(0, dialogue, parts, start);
    }

    // The strongest of the game's usual entrants is listed last.
    const specs = parseSpecs(
      entrants.length > 0 ? entrants : (game.entrants.length > 0 ? game.entrants : usualEntrants(game)).slice(-1),
    );
    const seats = Math.max(1, game.players - 1);
    if (specs.length !== 1 && specs.length !== seats)
      throw new InputError(`name one entrant to play against${seats > 1 ? `, or ${seats}` : ""}`);
    const plan = await loadPlan(
      game,
      Array.from({ length: seats }, (_, i) => specs[i] ?? specs[0]),
      given,
      readLimits(given, game, 0),
      assets,
      warner,
    );
    await using(new Inline(plan, game, assets, warner.onWarning, true), ({ players }) => {
      const opponents = contestantsOf(plan).map(({ options }, i) => ({
        label: plan.entrants[i].label + (seats > 1 ? ` (seat ${i === 0 && second ? 0 : i + 1})` : ""),
        player: reversed ? withoutMemory(players.get(i)) : players.get(i),
        options,
        seed: (plan.seed >>> 1) ^ i,
      }));
      return playAs(second || reversed ? 1 : 0, dialogue, parts, start, opponents, plan.limits);
    });
  });
}
