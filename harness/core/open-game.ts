import type { BoardFormat, Game, GameParts, Measure } from "../../games/game.ts";
import { InputError } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import type { Seed } from "../../games/random.ts";
import { strategiesOf } from "../../strategies/index.ts";
import type { AnyBuiltIn } from "../../strategies/strategy.ts";
import { parseSettings, type SettingTexts } from "../base/settings.ts";
import { type BoardList, boardList } from "./batch.ts";
import { hasLuck } from "./luck.ts";
import type { RefereePlan } from "./plan.ts";
import type { RefereeSettings } from "./referee-options.ts";
import { type Seating, seatingFor } from "./seating.ts";
import { boardRandom } from "./seeds.ts";

/** What is known of every game, whoever referees it. Tallies, files and results need no more than this. */
export interface GameFacts {
  name: string;
  options: Options;
  players: number;
  seating: Seating;
  measure: Measure;
  boards: BoardFormat;
  hasSolver: boolean;
  /** Whether the luck of its chance turns is measured. */
  hasLuck: boolean;
  /** Whether a board holds something that a bot must not know. */
  hasSecretBoards: boolean;
  /** Whether that is so, or chance has a part, so that a bot could gain by knowing the seed or an earlier game on the board. */
  hasSecretsOrChance: boolean;
  /** Whether turneu times the bots' moves. */
  hasTimes: boolean;
  /** Whether the scores decide every game as they stand, so that a forfeit is counted but changes no rank. */
  isOrderGiven?: boolean;
  /** Whether a referee program draws a board of its own for every game, so that no two games are paired. */
  isUnseeded?: boolean;
  /** Something that its author may have overlooked. */
  warning?: string;
}

/** The boards of a game under one seed. */
export interface NumberedBoards {
  /** Boards are numbered from 1. A deck is dealt again when it runs out. */
  board(number: number): unknown;
  /** How many boards there are, if the game lists them. */
  deckSize(): number | undefined;
}

/** A game whose rules turneu has, and whose every move it referees. */
export interface RulesGame extends Omit<GameFacts, "boards">, Omit<GameParts, "players">, NumberedBoards {
  kind: "rules";
  definition: Game;
  strategies: AnyBuiltIn[];
}

/** A game that a referee program plays whole. Its boards are seeds. */
export interface ProgramGame extends GameFacts, NumberedBoards {
  kind: "referee-program";
  referee: RefereePlan;
  settings: RefereeSettings;
}

/** A tester is a referee program for one player. */
export const isTester = (game: OpenGame) => game.kind === "referee-program" && game.players === 1;

/** A game under a plan's options and seed. */
export type OpenGame = RulesGame | ProgramGame;

/** A game that has been found or loaded, and is waiting for its options. */
export interface LoadedGame {
  name: string;
  options: Options;
  /** An option that names a file is given that file's contents. */
  open(options: SettingTexts, seed: Seed): OpenGame;
}

export function numberBoards({ source }: BoardFormat, seed: Seed): NumberedBoards {
  if ("draw" in source) {
    return { board: (number) => source.draw(boardRandom(seed, number)), deckSize: () => undefined };
  }
  let dealt: ArrayLike<unknown> | undefined;
  const deck = () => {
    dealt ??= source.deck(boardRandom(seed, 0));
    return dealt;
  };
  return { board: (number) => deck()[(number - 1) % deck().length], deckSize: () => deck().length };
}

export function openGame(definition: Game, options: SettingTexts, seed: Seed): RulesGame {
  const parts = definition.create(parseSettings(definition.options, options));
  const players = parts.players ?? definition.players;
  const hasSecretBoards = parts.views.hides === true || parts.withSecretHolder !== undefined;
  return {
    ...parts,
    hasSecretBoards,
    hasSecretsOrChance: hasSecretBoards || parts.rules.hasChance === true,
    ...numberBoards(parts.boards, seed),
    kind: "rules",
    definition,
    name: definition.name,
    options: definition.options,
    players,
    seating: seatingFor(players),
    hasSolver: parts.solve !== undefined,
    hasLuck: hasLuck(parts),
    hasTimes: true,
    strategies: strategiesOf(definition, parts),
  };
}

/** Refuses a game that has no moves to look at. `asker` names what needs them. */
export function withRules(game: OpenGame, asker: string): RulesGame {
  if (game.kind === "rules") return game;
  throw new InputError(
    `${asker} needs a game's moves, and turneu sees none of ${game.name}, whose referee plays each game whole`,
  );
}

/** The columns of boards.csv that hold a board. */
export function boardFields({ boards, board }: OpenGame): string[] {
  return Object.keys(boards.record(board(1)));
}

/** Who plays when the user names nobody: those whom the game names or, if they are too few, all who can. */
export function usualEntrants(game: OpenGame): readonly string[] {
  if (game.kind === "referee-program") return [];
  return game.entrants.length >= game.players ? game.entrants : game.strategies.map(({ name }) => name);
}

/** This many boards are enough to know what a game's boards are like. */
export const SAMPLE_BOARDS = 200;

/** The first boards that a game draws or deals. */
export function generatedBoards({ board }: NumberedBoards, length = SAMPLE_BOARDS): BoardList {
  return boardList(length, (index) => board(index + 1));
}

/** All the boards of a game that lists them. */
export function deckOf(game: NumberedBoards): BoardList | undefined {
  const size = game.deckSize();
  return size === undefined ? undefined : generatedBoards(game, size);
}
