import type { GameDefinition } from "./definition.ts";

/** A pass after a bet folds, and a bet after a bet calls. */
export type Move = "pass" | "bet";
export type Card = "J" | "Q" | "K";

export interface View {
  card: Card;
  /** The first letters of the moves so far, such as "pb". */
  bets: string;
}

export interface State {
  cards: Card[];
  bets: string;
}

const DECK: Card[] = ["J", "Q", "K"];
const ENDS = ["pp", "bp", "bb", "pbp", "pbb"];

const isShowdown = (bets: string) => bets === "pp" || bets.endsWith("bb");

export default {
  name: "kuhn-poker",
  describe: "Poker with three cards: each antes a chip, gets one card, and may bet one more",
  players: 2,
  board: () => ({}),
  start: () => ({ cards: [], bets: "" }),
  turn: ({ cards, bets }) => (cards.length < 2 ? "chance" : ENDS.includes(bets) ? null : bets.length % 2),
  chance: ({ cards }) => DECK.filter((card) => !cards.includes(card)).map((card) => [card, 1 / (3 - cards.length)]),
  moves: () => ["pass", "bet"],
  play: ({ cards, bets }, played) =>
    cards.length < 2 ? { cards: [...cards, played as Card], bets } : { cards, bets: bets + played[0] },
  score({ cards, bets }, seat) {
    if (!ENDS.includes(bets)) return 0;
    // After a fold, the winner is the seat that would have moved next.
    const winner = isShowdown(bets) ? Number(DECK.indexOf(cards[1]) > DECK.indexOf(cards[0])) : bets.length % 2;
    return (winner === seat ? 1 : -1) * (bets.endsWith("bb") ? 2 : 1);
  },
  hidden: true,
  view: ({ cards, bets }, seat): View => ({ card: cards[seat], bets }),
  rankBy: "margin",

  // The rest is optional.
  unit: "chips",
  entrants: ["random", "always-bet", "honest", "equilibrium"],
  setupText: () => "",
  viewText: ({ card, bets }: View) => `${card} ${bets}`,
  draw({ cards, bets }, seat) {
    const shown = [0, 1].map((owner) => (owner === seat || isShowdown(bets) ? (cards[owner] ?? "-") : "?"));
    const moves = [...bets].map((letter) => (letter === "b" ? "bet" : "pass"));
    return `cards ${shown.join(" ")}, ${moves.join(" ") || "no moves yet"}`;
  },
  howToMove: "Type bet (which also calls) or pass (which also folds).",
} satisfies GameDefinition<object, State, Move, Record<string, never>, Move | Card>;
