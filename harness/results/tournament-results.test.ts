import { expect, test } from "vitest";
import { madeUpGame } from "../../scripts/benchmark/made-up-game.ts";
import { MadeUpTournament } from "../../scripts/benchmark/made-up-tournament.ts";

/** Plays ten boards, on each of which an entrant scores what `scoreOf` gives for it and the board's number. */
function resultsFrom(game, entrants, scoreOf, schedule) {
  let board = 0;
  return new MadeUpTournament(game, entrants, schedule).play(10, () => {
    board++;
    return (seats) => ({ scores: seats.map((entrant) => scoreOf(entrant, board)) });
  });
}

const column = ({ tables }, name) => tables.leaderboard.map((row) => row[name]);

test("two seats give games, results and margins that can be counted by hand", () => {
  const results = resultsFrom(madeUpGame(2), 3, (entrant, board) => [5, 5, board <= 2 ? 9 : 1][entrant]);
  expect(results.tables.pairings.filter(({ strategy }) => strategy === "a")).toMatchObject([
    { opponent: "b", games: 20, wins: 0, draws: 20, losses: 0, mean_margin: 0 },
    { opponent: "c", games: 20, wins: 16, draws: 0, losses: 4, mean_margin: 2.4 },
  ]);
  expect(column(results, "score")).toEqual([0.65, 0.65, 0.2]);
  expect(results.headline).toBe("a and b are level at the top.");
});

test("a game in which less is better ranks the lower total first", () => {
  const golf = madeUpGame(1, { measure: { unit: "strokes", best: "lowest" } });
  const results = resultsFrom(golf, 2, (entrant, board) => board + (entrant === 0 ? 3 : 0), { rankBy: "score" });
  expect(results.tables.leaderboard).toMatchObject([
    { strategy: "b", wins: 10, total_score: 55, mean_score: 5.5, worst_score: 10 },
    { strategy: "a", losses: 10, total_score: 85, mean_score: 8.5, worst_score: 13 },
  ]);
});

test("at a table a game is a result against each other seat", () => {
  const results = resultsFrom(madeUpGame(3), 3, (entrant) => entrant);
  expect(results.tables.leaderboard).toMatchObject([
    { strategy: "c", games: 30, wins: 60, mean_rank: 1, first_places: 30, mean_margin: 1.5 },
    { strategy: "b", wins: 30, losses: 30, mean_rank: 2, first_places: 0, mean_margin: 0 },
    { strategy: "a", losses: 60, mean_rank: 3 },
  ]);
});

test("the ranking decides the order, and a note says when wins and margin disagree", () => {
  const play = (rankBy) => {
    let board = 0;
    return new MadeUpTournament(madeUpGame(2), 2, { rankBy }).play(400, () => {
      const scores = ++board % 5 === 0 ? [0, 20] : [1, 0];
      return (seats) => ({ scores: seats.map((entrant) => scores[entrant]) });
    });
  };
  expect(column(play("wins"), "strategy")).toEqual(["a", "b"]);
  expect(column(play("margin"), "strategy")).toEqual(["b", "a"]);
  expect(play("wins").notes.map(({ kind }) => kind)).toContain("disagreement");
});

test.for([2, 3])("with %i seats, where less is better, a winner with the lower score gets no note", (players) => {
  const golf = madeUpGame(players, { measure: { unit: "strokes", best: "lowest" } });
  const results = resultsFrom(golf, players, (entrant, board) => 10 * entrant + (board % 2));
  expect(column(results, "strategy")[0]).toBe("a");
  expect(results.notes.filter(({ kind }) => kind === "disagreement")).toEqual([]);
});
