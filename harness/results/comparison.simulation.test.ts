import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { madeUpGame } from "../../scripts/benchmark/made-up-game.ts";
import { MadeUpTournament } from "../../scripts/benchmark/made-up-tournament.ts";

const TEST = { elo0: 0, elo1: 30, alpha: 0.05, beta: 0.05 };

test.each(["wins", "margin"])("an equal bot is called clearly weaker in %s less than once in fifty", (rankBy) => {
  let errors = 0;
  for (let trial = 0; trial < 300; trial++) {
    const random = seededRandom(2, trial);
    const match = new MadeUpTournament(madeUpGame(2), 2, { rankBy, test: TEST });
    const { comparison } = match.play(Infinity, () => () => ({ scores: [random(), 0.5] }));
    errors += Number(comparison.figures.clearly_weaker);
  }
  expect(errors).toBeLessThan(6);
});

test("however good its finished games, a bot with more forfeits shows no lead", () => {
  const accepted = (forfeits) => {
    const match = new MadeUpTournament(madeUpGame(2), 2, { rankBy: "margin", test: TEST });
    match.playBoard(([first]) => ({ scores: [0, 0], forfeits: first === 0 ? forfeits : 0 }));
    return match.play(500, () => (seats) => ({ scores: seats.map((entrant) => 1 - entrant) })).comparison.figures
      .accepted;
  };
  expect([accepted(0), accepted(1)]).toEqual(["elo1", "elo0"]);
});
