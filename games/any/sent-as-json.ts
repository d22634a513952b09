// Refuses a user's game whose set-ups or views would not survive being sent to a bot as JSON.

import type { GameParts } from "../game.ts";
import { BrokenGame } from "../input-error.ts";

/** Names the first part of a value that JSON would lose or change, as in "a Set at view.hands[0]". */
function jsonLoss(value: unknown, path: string, ancestors: readonly unknown[] = []): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : `${value} at ${path}`;
  if (typeof value === "bigint" || typeof value === "symbol") return `a ${typeof value} at ${path}`;
  if (typeof value !== "object" || value === null || "toJSON" in value) return undefined;
  if (ancestors.includes(value)) return `a cycle at ${path}`;
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object" && kind !== "Array" && !ArrayBuffer.isView(value)) return `a ${kind} at ${path}`;
  const inside = [...ancestors, value];
  for (const [name, part] of Object.entries(value)) {
    const isItem = /^\d+$/.test(name);
    if (kind === "Array" && !isItem) return `a named field of a list at ${path}.${name}`;
    const loss = jsonLoss(part, isItem ? `${path}[${name}]` : `${path}.${name}`, inside);
    if (loss) return loss;
  }
  return undefined;
}

/** Who is sent set-ups and views as JSON. A program is sent the game's own text instead, if there is one. */
export type JsonReader = "program" | "isolated module";

/** The same game, except that it throws a BrokenGame for a set-up or a view that would not reach the reader whole. */
export function sentAsJson(name: string, game: GameParts, reader: JsonReader): GameParts {
  function checked(member: "setup" | "view", shown: unknown): unknown {
    const loss = jsonLoss(shown, member);
    if (loss === undefined) return shown;
    if (reader === "program" && game.notation.hasOwnText?.[member] !== false) return shown;
    const way = reader === "program" ? `a ${member}Text()` : "no --isolate";
    throw new BrokenGame(
      `the game ${name}: JSON cannot carry ${loss}, so no ${reader} could be sent it; ` +
        `give a ${member}() that returns lists and plain objects, or ${way}`,
    );
  }
  const views: GameParts["views"] = {
    ...game.views,
    setup: (board, seat) => checked("setup", game.views.setup(board, seat)),
    view: (state, seat) => checked("view", game.views.view(state, seat)),
  };
  return { ...game, views };
}
