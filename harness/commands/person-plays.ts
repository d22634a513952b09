import type { GameParts, Seat } from "../../games/game.ts";
import { quoted } from "../../games/input-error.ts";
import { boardText } from "../base/board-text.ts";
import { messageOf } from "../base/errors.ts";
import { amount, counted } from "../base/figures.ts";
import type { OpenGame } from "../core/open-game.ts";
import { type Fault, illegalFault } from "../core/player.ts";
import { Review, type Step } from "../core/review.ts";
import { type Dialogue, wantsToQuit } from "../players/dialogue.ts";
import type { Computer } from "./computer.ts";

/** Asks until the answer is a legal move. A slip costs nothing. Undefined when the person leaves. */
async function askMove(
  dialogue: Dialogue,
  game: GameParts,
  review: Review,
  prompt: string,
): Promise<{ move: unknown } | undefined> {
  for (let line = await dialogue.ask(prompt); line !== undefined; line = await dialogue.ask(prompt)) {
    try {
      return { move: game.notation.check(review.state, line) };
    } catch (error) {
      if (wantsToQuit(line)) break;
      if (/^(\?|h|hint)$/i.test(line))
        dialogue.say(game.solve ? `Hint: the best move is ${review.bestMove}.` : game.display.howToMove);
      else dialogue.say(`${quoted(line)} does not count: ${messageOf(error)}.`);
    }
  }
  return undefined;
}

async function computerMoves(computer: Computer, game: GameParts, review: Review, seat: Seat): Promise<Step | Fault> {
  const { reply, fault } = await computer.move(game.views.view(review.state, seat));
  if (fault) return fault;
  try {
    return review.advance(game.notation.check(review.state, reply));
  } catch (error) {
    return illegalFault(reply, error);
  }
}

function mistakesText(steps: Step[]): string {
  const mistakes = steps.filter(({ regret }) => regret);
  if (mistakes.length === 0) return "You made no mistakes.";
  const lines = mistakes.map(
    ({ number, move, best, regret }) => `  move ${number}: ${move} cost ${amount(regret)}; the best was ${best}`,
  );
  return [`You made ${counted(mistakes.length, "mistake")}:`, ...lines].join("\n");
}

function soloEnding(game: OpenGame, board: unknown, review: Review, moves: number): string {
  const best = new Review(game, board).value;
  const score = `${amount(review.scores(1)[0])} ${game.measure.unit}`;
  if (best !== undefined) return `Finished with ${score}; the best possible is ${amount(best)}.`;
  const { secret } = game.boards.record(board);
  return secret === undefined
    ? `Finished with ${score}.`
    : `You found the secret, ${secret}, in ${counted(moves, "attempt")}.`;
}

/** A person plays one board: alone, or from `seat` against the computer. */
export async function personPlays(
  dialogue: Dialogue,
  game: OpenGame,
  board: unknown,
  seat: Seat,
  computer?: Computer,
): Promise<void> {
  const review = new Review(game, board);
  const other = (1 - seat) as Seat;
  const own: Step[] = [];
  const totals = () => `you ${amount(review.scores(2)[seat])}, ${computer?.label} ${amount(review.scores(2)[other])}`;
  const traits = Object.entries(game.boards.traits).map(
    ([name, trait]) => `${name.length > 1 ? name : name.toUpperCase()} = ${trait.of(board)}`,
  );
  dialogue.say([traits.length > 0 && `${traits.join(", ")}.`, game.display.howToMove].filter(Boolean).join(" "));
  dialogue.say(`Type ${game.solve ? "? for a hint, or " : ""}q to stop.`);

  let fault = await computer?.start(game.views.setup(board, other));
  let shown = "";
  const show = () => {
    const drawing = game.display.draw(review.state);
    // A drawing that only grows, such as a list of guesses, need not be repeated.
    const news = drawing.startsWith(`${shown}\n`) ? drawing.slice(shown.length + 1) : drawing;
    if (news !== "") dialogue.say(news);
    shown = drawing;
  };
  while (review.turn !== null && !fault) {
    if (computer && review.turn === other) {
      const outcome = await computerMoves(computer, game, review, other);
      if ("reason" in outcome) fault = outcome;
      else dialogue.say(`${computer.label} plays ${outcome.move}. Totals: ${totals()}.`);
      continue;
    }
    show();
    const answer = await askMove(dialogue, game, review, computer ? "your move" : String(own.length + 1));
    if (!answer) break;
    own.push(review.advance(answer.move));
  }

  if (fault) dialogue.say(`${computer?.forfeitText(fault)} You win.`);
  else if (review.turn !== null)
    dialogue.say(`Stopped before the end. The board was: ${boardText(game.boards.record(board))}`);
  else if (computer) {
    const lead = review.scores(2)[seat] - review.scores(2)[other];
    dialogue.say(`${lead > 0 ? "You win" : lead < 0 ? "You lose" : "A draw"}: ${totals()}.`);
  } else {
    show();
    dialogue.say(soloEnding(game, board, review, own.length));
  }
  if (game.solve && own.length > 0) dialogue.say(mistakesText(own));
}
