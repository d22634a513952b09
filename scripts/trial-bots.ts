// The bots on which the gate and bisection are tried.

/** Its time goes into a search that it repeats, so five passes take 25% longer than four and play the same. */
export const searchingBot = (passes: number) => `export default {
    game: "tickets",
    start({ tickets, k }) {
      const search = (from, to, depth) => {
        let best = { worth: from === to || depth === 0 ? 0 : -Infinity, side: "left", count: 1 };
        for (let count = 1, left = 0, right = 0; depth > 0 && count <= Math.min(k, to - from); count++) {
          left += tickets[from + count - 1];
          right += tickets[to - count];
          const worths = [left - search(from + count, to, depth - 1).worth, right - search(from, to - count, depth - 1).worth];
          if (worths[0] > best.worth) best = { worth: worths[0], side: "left", count };
          if (worths[1] > best.worth) best = { worth: worths[1], side: "right", count };
        }
        return best;
      };
      return ({ from, to }) => {
        let move;
        for (let pass = 0; pass < ${passes}; pass++) move = search(from, to, 2);
        return move;
      };
    },
  };`;

/** It is perfect but for a share of the positions, which its salt picks. So it never varies, and all salts are equally strong. */
export const slippingBot = (slips: number) => `import { solve } from "turneu/tickets";
export default {
  game: "tickets",
  options: { salt: 0, slips: ${slips} },
  start(board, { options: { salt, slips } }) {
    const solved = solve(board);
    return ({ from, to }) => {
      let hash = salt;
      for (const word of [from, to, board.tickets[from], board.tickets[to - 1]]) {
        hash = Math.imul(hash ^ word, 0x2c1b3c6d);
        hash ^= hash >>> 15;
      }
      return (Math.imul(hash, 0x21f0aaad) >>> 0) / 2 ** 32 < slips ? "L1" : solved.bestMove(from, to);
    };
  },
};`;
