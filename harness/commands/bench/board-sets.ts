import { InputError } from "../../../games/input-error.ts";
import { type Assets, contentHash } from "../../base/assets.ts";
import { flagOf, type Given, readSettings } from "../../base/settings.ts";
import { boardsAsText, countBoards, readBoardsFile } from "../../session/choose-boards.ts";
import { chooseGame } from "../../session/choose-game.ts";
import { BENCH_FLAGS } from "../../session/command-flags.ts";
import { GAME_FLAGS, YIELDING_FLAGS } from "../../session/flags.ts";
import { lastingSettings } from "../../session/lasting-settings.ts";
import type { Warner } from "../../session/make-plan.ts";
import { readLimits } from "../../session/make-plan.ts";
import type { BoardSet } from "./subject-games.ts";

const USUAL_BOARDS = 50;
const MAX_BOARDS = 100_000;
const MAX_CASES = 20;
const LIST = /^\s*[-\w.]+\s*(,\s*[-\w.]+\s*)+$/;

export interface BoardSets {
  /** The game's option that was given as a list, such as --n 10,50,100. */
  varied: string | undefined;
  sets: (BoardSet & { value: string | undefined; hash: string })[];
}

/** The settings that decide which games are played. */
export function boardSettings(given: Given): Record<string, string> {
  const decides = (name: string) =>
    !(name in BENCH_FLAGS) ||
    name in GAME_FLAGS ||
    name in YIELDING_FLAGS ||
    name === "boards" ||
    name === "boardsFile";
  return Object.fromEntries(Object.entries(lastingSettings(given)).filter(([name]) => decides(name)));
}

export async function chooseBoardSets(given: Given, assets: Assets, warner: Warner): Promise<BoardSets> {
  const { boards: asked, boardsFile } = readSettings(BENCH_FLAGS, given);
  const listed = Object.keys(given).filter((name) => !(name in BENCH_FLAGS) && LIST.test(String(given[name])));
  if (listed.length > 1) throw new InputError(`only one flag can be a list, not ${listed.map(flagOf).join(" and ")}`);
  const [varied] = listed;
  const values =
    varied === undefined
      ? [undefined]
      : [
          ...new Set(
            String(given[varied])
              .split(",")
              .map((value) => value.trim()),
          ),
        ];
  if (values.length > MAX_CASES)
    throw new InputError(`${flagOf(varied)} lists ${values.length} values, and the limit is ${MAX_CASES}`);
  const sets: BoardSets["sets"] = [];
  for (const value of values) {
    const game = await chooseGame(
      value === undefined ? given : { ...given, [varied]: value },
      BENCH_FLAGS,
      assets,
      warner,
    );
    const inFile = boardsFile === undefined ? undefined : await readBoardsFile(boardsFile, game, assets, given);
    const count = countBoards(asked, game, inFile?.length, USUAL_BOARDS);
    if (count > MAX_BOARDS) throw new InputError(`bench takes at most ${MAX_BOARDS} boards, not ${count}`);
    const boards = inFile?.slice(0, count) ?? Array.from({ length: count }, (_, index) => game.board(index + 1));
    const hash = contentHash(`${game.name} ${game.seed}`, boardsAsText(boards, game));
    sets.push({ game, boards, fromFile: inFile, limits: readLimits(given, game, 1), assets, value, hash });
  }
  return { varied, sets };
}
