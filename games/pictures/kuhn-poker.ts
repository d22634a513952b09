import type { PictureContext, Seat } from "../game.ts";
import rules, { type Card, type Move, type State } from "../kuhn-poker.ts";
import { BELOW_PLATES, plates } from "./captions.ts";
import { counted } from "./counted.ts";
import { circle, INNER_WIDTH, MARGIN, rect, svgDocument, text, use, WIDTH } from "./svg.ts";

const CARD_NAMES = { J: "jack", Q: "queen", K: "king" };
const CARD_WIDTH = 70;
const CARD_HEIGHT = 98;
const CARD_Y = BELOW_PLATES + 18;
const TABLE_HEIGHT = 166;
/** The middle of each seat's side of the table. */
const SIDES = [80, WIDTH - 80];
const SPADE = "M0-17C5-9 15-4 15 4C15 11 6 13 2 7C2 12 4 15 7 17H-7C-4 15-2 12-2 7C-6 13-15 11-15 4C-15-4-5-9 0-17Z";

/** Says what the move after these bets is called at a poker table. */
function actionOf(betsBefore: string, isBet: boolean): string {
  if (betsBefore.endsWith("b")) return isBet ? "calls" : "folds";
  return isBet ? "bets" : "checks";
}

function actionsOf({ bets }: State, seat: Seat): string[] {
  return [...bets].flatMap((letter, i) => (i % 2 === seat ? [actionOf(bets.slice(0, i), letter === "b")] : []));
}

/** Each seat has put in its ante, and perhaps one chip more. */
function stakeOf({ bets }: State, seat: Seat): number {
  return 1 + [...bets].filter((letter, i) => i % 2 === seat && letter === "b").length;
}

function card(rank: Card | undefined, seat: Seat, isFolded: boolean): string {
  const place = `transform='translate(${SIDES[seat]} ${CARD_Y + CARD_HEIGHT / 2})'`;
  const outline = (paint: string) =>
    rect(-CARD_WIDTH / 2, -CARD_HEIGHT / 2, CARD_WIDTH, CARD_HEIGHT, `rx='7' ${paint}`);
  if (!rank) return `<g ${place}>${outline("fill='none' stroke='#fff' opacity='.5' stroke-dasharray='5 4'")}</g>`;
  const corner = text(-22, -28, rank, "class='bold' font-size='18'");
  const face = `${outline("fill='#fdfcf8'")}${corner}<g transform='rotate(180)'>${corner}</g><path d='${SPADE}'/>`;
  return `<g ${place} fill='#1b1f26' opacity='${isFolded ? 0.45 : 1}'>${face}</g>`;
}

function side(state: State, seat: Seat): string[] {
  const actions = actionsOf(state, seat);
  const isLast = (state.bets.length - 1) % 2 === seat;
  const chipX = WIDTH / 2 + (seat === 0 ? -22 : 22);
  const y = CARD_Y + CARD_HEIGHT + 12;
  return [
    card(state.cards[seat], seat, actions.includes("folds")),
    use("chip", chipX, CARD_Y + 32),
    stakeOf(state, seat) > 1 ? use("chip", chipX, CARD_Y + 66) : "",
    isLast ? rect(SIDES[seat] - 54, y, 108, 22, "rx='11' fill='#ffe08a'") : "",
    text(SIDES[seat], y + 15, actions.join(", "), `fill='${isLast ? "#1b1f26" : "#fff"}'`),
  ];
}

/** Draws the table with both cards face up, each seat's chips in the pot, and the last action highlighted. */
export function picture(state: State, { names }: PictureContext<Move | Card>): string {
  const mover = rules.turn(state);
  const seats = [0, 1].map((seat) => {
    if (mover !== null) return { status: mover === seat ? "to act" : "waits", isMarked: mover === seat };
    const chips = rules.score(state, seat);
    return { status: `${chips > 0 ? "wins" : "loses"} ${counted(Math.abs(chips), "chip")}`, isMarked: chips > 0 };
  });
  const chip =
    circle(0, 0, 15, "fill='#d6332c'") +
    circle(0, 0, 12.5, "fill='none' stroke='#fff' stroke-width='4' stroke-dasharray='5 8.1'") +
    circle(0, 0, 7, "fill='none' stroke='#fff'");
  const pot = stakeOf(state, 0) + stakeOf(state, 1);
  return svgDocument(BELOW_PLATES + TABLE_HEIGHT + MARGIN, "", [
    `<defs><g id='chip'>${chip}</g></defs>`,
    ...plates(names, seats),
    rect(
      MARGIN + 2,
      BELOW_PLATES + 2,
      INNER_WIDTH - 4,
      TABLE_HEIGHT - 4,
      "rx='28' fill='#1c6b48' stroke='#6b4726' stroke-width='4'",
    ),
    ...side(state, 0),
    ...side(state, 1),
    text(WIDTH / 2, CARD_Y + CARD_HEIGHT + 4, `Pot ${pot}`, "class='bold' fill='#fff'"),
  ]);
}

export function describeMove(state: State, played: Move | Card, names: readonly string[]): string {
  const { cards, bets } = state;
  if (played !== "pass" && played !== "bet") return `${names[cards.length]} is dealt the ${CARD_NAMES[played]}.`;
  const action = actionOf(bets, played === "bet");
  const sentence = `${names[bets.length % 2]} ${action}`;
  const after = rules.play(state, played);
  if (action === "folds" || rules.turn(after) !== null) return `${sentence}.`;
  const winner = rules.score(after, 0) > 0 ? 0 : 1;
  return `${sentence}, and the ${CARD_NAMES[cards[winner]]} beats the ${CARD_NAMES[cards[1 - winner]]}.`;
}
