import { InputError } from "../../games/input-error.ts";
import { BENCH_FLAGS, GAME_FLAGS } from "../input/flags.ts";
import { flagOf, type Given, readSettings } from "../input/settings.ts";
import { type Assets, contentHash } from "../plan/assets.ts";
import { chooseGame, readBoardsFile } from "../plan/choose-game.ts";
import { readLimits } from "../plan/make-plan.ts";
import { boardsAsText } from "../tournament/new-run.ts";
import { countBoards, lastingSettings } from "../tournament/request.ts";
import type { Course } from "./workout.ts";

const USUAL_BOARDS = 50;
const MAX_BOARDS = 100_000;
const MAX_CASES = 20;
const LIST = /^\s*[-\w.]+\s*(,\s*[-\w.]+\s*)+$/;

export interface Courses {
  /** The game's option that was given as a list, such as --n 10,50,100. */
  varied: string | undefined;
  courses: (Course & { value: string | undefined; hash: string })[];
}

/** The settings that decide which boards are played. */
export function boardSettings(given: Given): Record<string, string> {
  const decides = (name: string) =>
    !(name in BENCH_FLAGS) || name in GAME_FLAGS || name === "boards" || name === "boardsFile";
  return Object.fromEntries(Object.entries(lastingSettings(given)).filter(([name]) => decides(name)));
}

export async function layCourses(given: Given, assets: Assets): Promise<Courses> {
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
  const courses: Courses["courses"] = [];
  for (const value of values) {
    const game = await chooseGame(value === undefined ? given : { ...given, [varied]: value }, BENCH_FLAGS, assets);
    const inFile = boardsFile === undefined ? undefined : await readBoardsFile(boardsFile, game);
    const count = countBoards(asked, game, inFile?.length, USUAL_BOARDS);
    if (count > MAX_BOARDS) throw new InputError(`bench takes at most ${MAX_BOARDS} boards, not ${count}`);
    const boards = inFile?.slice(0, count) ?? Array.from({ length: count }, (_, index) => game.board(index + 1));
    const hash = contentHash(`${game.game.name} ${game.seed}`, boardsAsText(boards, game));
    courses.push({ game, boards, limits: readLimits(given, 1), assets, value, hash });
  }
  return { varied, courses };
}
