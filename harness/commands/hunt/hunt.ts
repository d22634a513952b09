import { SEAT_NAMES } from "../../../games/game.ts";
import type { DefaultBoard } from "../../../games/index.ts";
import { InputError, isInputError } from "../../../games/input-error.ts";
import { type Assets, withAssets } from "../../base/assets.ts";
import { type Given, readSettings } from "../../base/settings.ts";
import { commandLine } from "../../base/shell.ts";
import type { Fault } from "../../core/fault.ts";
import type { OpenGame } from "../../core/open-game.ts";
import { generatedBoards } from "../../core/open-game.ts";
import type { Plan } from "../../core/plan.ts";
import { firstMistake, type Mistake } from "../../core/review.ts";
import { using } from "../../execution/executor.ts";
import { readBoardText } from "../../session/choose-boards.ts";
import { localExecutor } from "../../session/choose-executor.ts";
import { type ChosenGame, chooseGame } from "../../session/choose-game.ts";
import { HUNT_FLAGS } from "../../session/command-flags.ts";
import { lastingSettings } from "../../session/lasting-settings.ts";
import { makePlan, parseSpecs, readLimits, type Warner } from "../../session/make-plan.ts";
import { prepareFor } from "../../session/prepare-game.ts";
import { applyOptions } from "../../store/load-game.ts";
import { type Failing, Hunter } from "./hunter.ts";

export interface Finding {
  /** Its fields also stand at the top of the result: `k` and `tickets` for the ticket game. */
  board: Record<string, unknown>;
  seat: (typeof SEAT_NAMES)[number] | null;
  opponent: string | null;
  /** Both players', up to where it went wrong. */
  moves: string[];
  mistake: Mistake | null;
  fault: Pick<Fault, "reason" | "detail" | "output"> | null;
  /** Plays this board again. */
  command: string;
}

export type HuntResult = {
  bot: string;
  boards_tried: number;
  games_tried: number;
  /** False for a game without a solver, where only faults can be found. */
  judged_moves: boolean;
  /** Whether the time limit cut the search, or the shrinking, short. */
  out_of_time: boolean;
} & ({ found: false } | ({ found: true } & Partial<DefaultBoard> & Finding));

/** The game's own choice of boards, except where the user has set an option. */
function boardSources(game: ChosenGame, given: Given, assets: Assets): OpenGame[] {
  const chosen = Object.entries(game.plan.options).filter(([name]) => given[name] !== undefined);
  const mixes = (game.huntOptions ?? []).map((options) =>
    JSON.stringify({ ...game.plan.options, ...options, ...Object.fromEntries(chosen) }),
  );
  const sources = [...new Set(mixes)].flatMap((options, index) => {
    try {
      return applyOptions(
        game.unopened,
        { ...game.plan, options: JSON.parse(options) },
        game.seed + 7919 * index,
        assets.folder,
      );
    } catch (error) {
      // The user's option rules these options out.
      if (isInputError(error)) return [];
      throw error;
    }
  });
  return sources.length > 0 ? sources : [game];
}

const OPPONENT = "opponent ";

function findingOf({ played, seed }: Failing, game: ChosenGame, plan: Plan, bot: string, given: Given): Finding {
  const { board, seat, seating, moves, fault } = played;
  const mistake = firstMistake(game, played, seat) ?? null;
  const record = game.boards.record(board);
  const isSearchSetting = (name: string) =>
    ["boards", "timeLimit", "board"].includes(name) || game.options[name]?.generatorOnly;
  const kept = Object.entries(lastingSettings(given)).filter(([name]) => !isSearchSetting(name));
  const settings = { ...Object.fromEntries(kept), seed: String(seed), board: JSON.stringify(record) };
  return {
    board: record,
    seat: game.players === 1 ? null : SEAT_NAMES[seat],
    opponent:
      game.players === 1 ? null : plan.entrants[seating[(seat + 1) % game.players]].label.slice(OPPONENT.length),
    moves: mistake ? moves.slice(0, mistake.number - 1) : moves,
    mistake,
    fault: fault?.entrant === 0 ? { reason: fault.reason, detail: fault.detail, output: fault.output } : null,
    command: commandLine("hunt", { entrants: [bot], settings }),
  };
}

export function hunt({ bot, onWarning, ...given }: Given & Warner & { bot: string | object }): Promise<HuntResult> {
  return withAssets(async (assets) => {
    const game = await chooseGame(given, HUNT_FLAGS, assets, { onWarning });
    const { boards, timeLimit, board, workers, seed } = readSettings(HUNT_FLAGS, given);
    const hunted = parseSpecs([bot]);
    if (hunted.length > 1) throw new InputError("hunt takes one bot, not a sweep");
    // A game with no strategies of its own leaves only the bot itself to play against.
    const rivals = game.entrants.length > 0 ? parseSpecs(game.entrants) : hunted;
    const opponents = game.players === 1 ? [] : rivals.map((spec) => ({ ...spec, label: OPPONENT + spec.text }));
    const only = board === undefined ? undefined : [await readBoardText(board, game)];
    const plan = await makePlan(game, [...hunted, ...opponents], given, readLimits(given, game, 1), assets, {
      onWarning,
    });
    await prepareFor(game, plan, only ?? generatedBoards(game), assets, { onWarning });

    return using(localExecutor(plan, game, workers, assets, { onWarning }), async (executor) => {
      const hunter = new Hunter(executor, game, plan);
      let deadline = AbortSignal.timeout(timeLimit);
      let caught = await (only
        ? hunter.try(only, seed)
        : hunter.search(boardSources(game, given, assets), boards, deadline));
      const effort = {
        bot: plan.entrants[0].label,
        boards_tried: hunter.tried.boards,
        games_tried: hunter.tried.games,
      };
      if (caught && !only) {
        deadline = AbortSignal.timeout(timeLimit);
        caught = await hunter.shrink(caught, deadline);
      }
      const summary = {
        ...effort,
        judged_moves: game.solve !== undefined,
        out_of_time: deadline.aborted && !only,
      };
      if (!caught) return { found: false, ...summary };
      const finding = findingOf(caught, game, plan, typeof bot === "string" ? bot : hunted[0].text, given);
      return { found: true, ...finding.board, ...summary, ...finding };
    });
  });
}
