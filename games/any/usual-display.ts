import type { Definition } from "../definition.ts";
import type { Display, Rules, Seat } from "../game.ts";
import { checkedDisplay } from "./checked-display.ts";
import { hides } from "./members.ts";

/** How a user's game is shown to people. `drawTakesSeat` is whether its own `draw` names a second parameter. */
export function usualDisplay(game: Definition, rules: Rules, drawTakesSeat: boolean): Display {
  const { draw, view, players } = game;
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const asJson = (state: unknown, seat: Seat) => JSON.stringify(view ? view(state, seat) : state);
  const moverOf = (state: unknown) => [rules.turn(state)].flat().find((who) => typeof who === "number") ?? 0;
  const shared = { drawsEveryMove: true, ...checkedDisplay(game), howToMove: game.howToMove ?? "Type a move." };
  if (!(draw && game.hidden)) {
    return {
      ...shared,
      draw: (state) => (draw ?? asJson)(state, moverOf(state)),
      drawFor: hides(game) ? asJson : undefined,
    };
  }
  const drawings = (state: unknown) => seats.map((seat) => draw(state, seat));
  const areAlike = (texts: string[]) => texts.every((text) => text === texts[0]);
  return {
    ...shared,
    draw(state) {
      const texts = drawings(state);
      return areAlike(texts)
        ? texts[0]
        : texts.map((text, seat) => `seat ${seat}:${text.includes("\n") ? "\n" : " "}${text}`).join("\n");
    },
    // A `draw` that ignores the seat may give secrets away, so the seat is then shown its view as JSON.
    drawFor: (state, seat) => (drawTakesSeat || !areAlike(drawings(state)) ? draw : asJson)(state, seat),
  };
}
