import type { General } from "../strategy.ts";

export default (({ name }, { solve, views }) => {
  if (!solve || views.hides) return undefined;
  return {
    game: name,
    name: "optimal",
    describe: "Perfect play by the game's solver",
    revision: 1,
    needsState: true,
    start(board) {
      const perfectPlay = solve(board);
      return (state) => perfectPlay.best(state);
    },
  };
}) satisfies General;
