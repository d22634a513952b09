import type { GameDefinition } from "./definition.ts";

export interface Board {
  goal: number;
  players: number;
}

export interface State {
  goal: number;
  /** The points that each seat has made safe. */
  banked: number[];
  seat: number;
  /** The points of this turn, which a 1 takes away. */
  atStake: number;
  isRolling: boolean;
}

const options = { goal: { default: 100, min: 2, max: 1000, whole: true, describe: "The points that win" } };

const DIE = [1, 2, 3, 4, 5, 6].map((pips) => [pips, 1 / 6] as const);

const pointsOf = ({ banked, seat, atStake }: State, owner: number) => banked[owner] + (owner === seat ? atStake : 0);
const hasWon = (state: State) => pointsOf(state, state.seat) >= state.goal;

export default {
  name: "pig",
  describe: "Roll a die as often as you dare: a 1 loses the points of the turn, and the first to the goal wins",
  players: [2, 4],
  options,
  board: (_random, { goal, players }) => ({ goal, players }),
  start: ({ goal }, { players }) => ({
    goal,
    banked: new Array<number>(players).fill(0),
    seat: 0,
    atStake: 0,
    isRolling: false,
  }),
  turn: (state) => (state.isRolling ? "chance" : hasWon(state) ? null : state.seat),
  moves: ({ atStake }) => (atStake === 0 ? ["roll"] : ["roll", "hold"]),
  chance: () => DIE,
  play(state, played) {
    state.isRolling = played === "roll";
    if (played === "hold") state.banked[state.seat] += state.atStake;
    if (played === "hold" || played === 1) {
      state.atStake = 0;
      state.seat = (state.seat + 1) % state.banked.length;
    } else if (typeof played === "number") state.atStake += played;
    return state;
  },
  score: (state, seat) => (seat === state.seat && hasWon(state) ? 1 : 0),

  // The rest is optional.
  /** A rough chance of winning, from the lead and from how near the end is. */
  evaluate(state, seat) {
    const standings = state.banked.map(
      (points, owner) => points + (owner === state.seat ? 5 + 0.6 * state.atStake : 0),
    );
    const spread = 4 + 2.5 * Math.sqrt(Math.max(0, state.goal - Math.max(...standings)));
    return 1 / standings.reduce((sum, points) => sum + Math.exp((points - standings[seat]) / spread), 0);
  },
  clone: ({ goal, banked, seat, atStake, isRolling }) => ({ goal, banked: banked.slice(), seat, atStake, isRolling }),
  withOptions: ({ goal, players }) =>
    goal > 100 || players > 2
      ? {}
      : {
          solve: "search",
          key: ({ goal, banked, seat, atStake, isRolling }) =>
            (((goal * 1000 + banked[0]) * 1000 + banked[1]) * 1000 + atStake) * 4 + 2 * seat + Number(isRolling),
        },
  entrants: ["random", "hold", "hold:at=25", "keep-pace"],
  setupText: ({ goal, players }: Board) => `${goal} ${players}`,
  viewText: ({ seat, atStake, banked }: State) => [seat, atStake, ...banked].join(" "),
  draw: ({ banked, seat, atStake }) =>
    banked.map((points, owner) => `seat ${owner}: ${points}${owner === seat ? ` + ${atStake}` : ""}`).join(", "),
  howToMove: "Type roll or hold.",
  unit: "wins",
} satisfies GameDefinition<Board, State, "roll" | "hold", typeof options, "roll" | "hold" | number>;
