import type { Definition } from "../definition.ts";
import type { Outcomes, Rules, WhoMoves } from "../game.ts";
import { BrokenGame } from "../input-error.ts";

/** Enough for thirds that were written out to seven digits. */
const SLACK = 1e-6;

function problemOfOutcomes(outcomes: Outcomes): string | undefined {
  let sum = 0;
  for (let i = 0; i < outcomes.length; i++) {
    const pair = outcomes[i];
    if (!Array.isArray(pair) || pair[0] === undefined || typeof pair[1] !== "number")
      return "must list pairs of an outcome and its probability";
    if (!(pair[1] >= 0)) return `gave the probability ${pair[1]}`;
    sum += pair[1];
  }
  return Math.abs(sum - 1) > SLACK
    ? `gave probabilities that sum to ${Number(sum.toPrecision(8))}, not to 1`
    : undefined;
}

/** Converts what a game's function returned to a number. NaN compares as neither more nor less, and would make every game a draw. */
export function checkedNumber(game: string, call: string, returned: unknown): number {
  const number = Number(returned);
  if (!Number.isFinite(number)) throw new BrokenGame(`the game ${game}: ${call} must return a number`);
  return number;
}

/** Wraps the rules of a definition, so that an answer which the contract does not allow throws a BrokenGame. */
export function checkedRules(game: Definition): Rules {
  const { name, players, turn, moves, chance, score, evaluate, key } = game;
  const broken = (member: string, problem: string) => new BrokenGame(`the game ${name}: ${member}() ${problem}`);
  const isSeat = (seat: unknown) => typeof seat === "number" && seat >>> 0 === seat && seat < players;

  function checkTurn(who: WhoMoves): WhoMoves {
    if (who === "chance") {
      if (chance) return who;
      throw broken("turn", 'returned "chance", but the game has no chance() function');
    }
    if (!Array.isArray(who)) throw broken("turn", `returned ${String(who)}, which is no seat and not null`);
    if (who.length === 0) throw broken("turn", "returned [], which is no list of seats");
    // This has a bit for each seat in the list so far.
    let seatsSeen = 0;
    for (let i = 0; i < who.length; i++) {
      if (!isSeat(who[i])) throw broken("turn", `returned ${JSON.stringify(who)}, which is no list of seats`);
      if (seatsSeen & (1 << who[i])) throw broken("turn", `returned ${JSON.stringify(who)}, with a seat twice`);
      seatsSeen |= 1 << who[i];
    }
    return who;
  }

  return {
    turn(state) {
      const who = turn(state);
      return who === null || isSeat(who) ? who : checkTurn(who);
    },
    moves:
      moves &&
      ((state, seat) => {
        const legal = moves(state, seat);
        if (!Array.isArray(legal) && !ArrayBuffer.isView(legal) && typeof legal !== "string")
          throw broken("moves", "must return a list");
        if (legal.length === 0) throw new BrokenGame(`the game ${name} has no moves, yet turn() says it goes on`);
        return legal;
      }),
    chance:
      chance &&
      ((state) => {
        const outcomes = chance(state);
        const problem = problemOfOutcomes(Array.isArray(outcomes) ? outcomes : [outcomes as never]);
        if (problem) throw broken("chance", problem);
        return outcomes;
      }),
    play: game.play,
    score: (state, seat) => checkedNumber(name, "score()", score(state, seat)),
    evaluate: evaluate && ((state, seat) => checkedNumber(name, "evaluate()", evaluate(state, seat))),
    clone: game.clone,
    key:
      key &&
      ((state) => {
        const given = key(state);
        if (typeof given === "object") throw broken("key", "must return a number or a string");
        return given;
      }),
  };
}
