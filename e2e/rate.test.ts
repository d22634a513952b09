// `rate`, on runs, CSV files and PGN files.
import { expect } from "vitest";
import { fitRatings } from "../dist/harness/statistics/index.js";
import { test } from "./sandbox.ts";

const pgn = (white, black, result, more = "") =>
  `[Event "?"]\n[White "${white}"]\n[Black "${black}"]\n[Result "${result}"]\n${more}\n1. e4 e5 ${result}\n\n`;
const counts = ({ leaderboard }) =>
  Object.fromEntries(leaderboard.map(({ strategy, wins, draws, losses }) => [strategy, [wins, draws, losses]]));
const ratings = ({ leaderboard }) =>
  leaderboard.map(({ strategy, games, elo, elo_low, elo_high }) => ({ strategy, games, elo, elo_low, elo_high }));

test.for([
  "random greedy optimal --n 1..12",
  "--game mastermind consistent random",
  "--game pig --players 3 --goal 30 random hold:at=10 hold:at=25",
])("a run has its own ratings, and no narrower ones when it is given twice: %s", async (entrants, { box }) => {
  const run = await box.json(`run ${entrants} --boards 40 --rank-by wins --out a`);
  await box.json(`run ${entrants} --boards 40 --rank-by wins --out b`);
  const once = await box.json("rate a --no-out");
  expect([once.games, once.boards, once.advantage]).toEqual([run.games, 40, null]);
  expect(ratings(once)).toEqual(
    ratings(run).map((row) => ({
      ...row,
      elo_low: expect.closeTo(row.elo_low, -0.5),
      elo_high: expect.closeTo(row.elo_high, -0.5),
    })),
  );
  expect(ratings(await box.json("rate a b a --no-out"))).toEqual(ratings(once));
});

test("runs share the boards of their seed, and games.csv reads like its folder", async ({ box }) => {
  const width = ({ leaderboard: [best] }) => best.elo_high - best.elo_low;
  for (const [out, flags] of Object.entries({ a: "200", longer: "201", other: "200 --seed 2" })) {
    await box.json(`run random greedy --n 1..6 --boards ${flags} --out ${out}`);
  }
  const alone = await box.json("rate a --no-out");
  expect(width(await box.json("rate a longer --no-out")) / width(alone)).toBeCloseTo(1, 1);
  expect(width(await box.json("rate a other --no-out")) / width(alone)).toBeLessThan(0.8);
  expect(ratings(await box.json("rate a/games.csv --no-out"))).toEqual(ratings(alone));
});

test("other games and other code are pooled only on request", async ({ box }) => {
  await box.json("run bot=lookahead:depth=1 random --n 6 --boards 10 --out a");
  await box.json("run bot=lookahead:depth=2 random --n 6 --boards 10 --out b");
  await box.json("run hold random --game pig --goal 10 --boards 10 --out pig");
  await box.refuses("rate a b", /bot has other code or options in b than in a.*--rename b:bot=NEW/);
  await box.refuses("rate a pig", /a is of tickets, and pig of pig/);
  await box.refuses("rate a --out a --force", /would replace a/);
  await box.refuses("rate a --rename bto=x", /no source has a player "bto"/);
  expect(Object.keys(counts(await box.json("rate a b --rename b:bot=new"))).sort()).toEqual(["bot", "new", "random"]);
  expect((await box.json("rate a b pig --pool-anyway")).games).toBe(60);
});

test.for([
  "White,Black,Result\nAna,Bo,1-0\nBo,Ana,0-1\nAna,Bo,½-½\nBo,Ana,1 – 0\nAna,Bo,*",
  "\ufeffClub night\r\n\r\nPlayer 1;Player 2;Outcome\r\nAna;Bo;1,0\r\n Bo ;Ana;0\r\nAna;Bo;0,5\r\nBo;Ana;1\r\nTotal;;2,5\r\n",
  "p1,p2,result\nAna,Bo,1\nBo,Ana,-1\nAna,Bo,0\np1,p2,result\nBo,Ana,+1",
  "home_team\taway_team\thome_score\taway_score\nAna\tBo\t10\t9\nBo\tAna\t-3\t0\nAna\tBo\t2\t2.0\nBo\tAna\t1\t0",
  "Home,Away,FTR\nAna,Bo,H\nBo,Ana,A\nAna,Bo,D\nBo,Ana,H",
  "model_a,model_b,winner\nAna,Bo,model_a\nBo,Ana,model_b\nAna,Bo,tie\nBo,Ana,model_a",
  "a,b,winner\nAna,Bo,Ana\nBo,Ana,Ana\nAna,Bo,Draw\nBo,Ana,Bo",
  "player,opponent,result\nAna,Bo,W\nBo,Ana,loss\nAna,Bo,3:3\nBo,Ana,2-1",
  "id,winner,white_id,white_rating,black_id\nq,white,Ana,1500,Bo\nr,black,Bo,1400,Ana\ns,draw,Ana,1500,Bo\nt,white,Bo,1400,Ana",
  "p1,p2,result\nAna,Bo,1\nAna,Bo,0\nBo,Ana,1\nBo,Ana,-1",
  "left,right,result\nAna,Bo,W\nBo,Ana,L\nAna,Bo,D\nBo,Ana,W",
  "left,right,result\nAna,Bo,L\nBo,Ana,R\nAna,Bo,D\nBo,Ana,L",
  "Home,Away,Result\nAna,Bo,1-0\nBo,Ana,0-1\nAna,Bo,0-0\nBo,Ana,1-0",
  "Winner,Loser,Winner score,Loser score\nAna,Bo,2,1\nAna,Bo,3,0\nAna,Bo,1,1\nBo,Ana,1,0",
  "winner,loser,result\nAna,Bo,mate\nAna,Bo,T\nAna,Bo,Draw\nBo,Ana,",
  "winner,loser,score\nAna,Bo,2-1\nAna,Bo,6-4 6-4\nAna,Bo,1-1\nBo,Ana,1-0",
  "winner,loser,draw\nAna,Bo,false\nAna,Bo,0\nAna,Bo,TRUE\nBo,Ana,",
])("the usual headings and spellings are known: %j", async (text, { box }) => {
  const rated = await box.json(["rate", box.write("games.csv", text), "--no-out"]);
  expect(counts(rated)).toEqual({ Ana: [2, 1, 1], Bo: [1, 1, 2] });
});

test("flags name other columns and spellings, and a doubtful row is refused with its line", async ({ box }) => {
  box.write("own.csv", "Gazdă,Oaspete,Rezultat\nAna,Bo,gazda\nBo,Ana,remiză\nBo,Ana,oaspeți");
  await box.refuses("rate own.csv", /own.csv: it has no columns for two players.*--first/);
  const columns = "rate own.csv --first Gazdă --second Oaspete --result Rezultat --no-out";
  await box.refuses(columns, /line 2: Rezultat is "gazda"/);
  expect(counts(await box.json(`${columns} --win gazda --draw remiză --loss oaspeți`)).Ana).toEqual([2, 1, 0]);
  for (const [text, message] of [
    ["white,black,result\nA,B,1-0\nA,B,", /line 3: result is empty/],
    ["white,black,result\nA,B,1-0\nA,B,Jan-00", /line 3: result is "Jan-00"/],
    ["white,black,result\nSmith, J,B,1-0", /line 2: it has 4 cells under 3 headings/],
    ["p1,p2,winner\nA,B,0\nA,B,1", /line 2: winner is "0"/],
    ["p1,p2,winner\nA,B,A\nA,B,C", /line 3: winner is "C", which is neither/],
    ["p1,p2,score1,score2\nA,B,,", /line 2: score1 is empty/],
    ['p1,p2,score1,score2\nA,B,"1,200",950', /line 2: .* decimals or thousands/],
  ]) {
    await box.refuses(["rate", box.write("bad.csv", text)], message);
  }
});

test("a side keeps its meaning when the flags put it second", async ({ box }) => {
  const flags = "--first black_name --second white_name --no-out";
  box.write("sides.csv", "white_name,black_name,winner\nAna,Bo,white\nBo,Ana,black");
  expect(counts(await box.json(`rate sides.csv ${flags}`)).Ana).toEqual([2, 0, 0]);
  box.write("letters.csv", "white_name,black_name,result\nBo,Ana,W\nAna,Bo,L");
  expect(counts(await box.json(`rate letters.csv ${flags}`)).Ana).toEqual([2, 0, 0]);
});

test("a chess tournament's byes and double forfeits are no games, and its boards are no samples", async ({ box }) => {
  const games = [
    ["Ana", "Bo", "1-0"],
    ["Bo", "Ana", "1/2-1/2"],
    ["Ana", "Bo", "0-0"],
    ["Ana", "Bo", "- - -"],
    ["Bo", "BYE", "1-0"],
    ["?", "Bo", "0-1"],
  ];
  box.write("club.csv", ["Round,Board,White,Black,Result", ...games.map((game, i) => `${i + 1},1,${game}`)].join("\n"));
  box.write("club.pgn", games.map(([white, black, result]) => pgn(white, black, result)).join(""));
  for (const file of ["club.csv", "club.pgn"]) {
    const rated = await box.json(`rate ${file} --no-out`);
    expect(counts(rated)).toEqual({ Ana: [1, 1, 0], Bo: [0, 1, 1] });
    expect([rated.boards, rated.skipped]).toEqual([2, { unfinished: 2, unnamed: 2, self_play: 0 }]);
  }
});

test("names that differ only in how they were typed are pointed out", async ({ box }) => {
  box.write("games.csv", "white,black,result\nAna,Bo,1-0\nBo,ANA.,1-0");
  const note = expect.stringMatching(/"ANA." and "Ana" are rated as two players/);
  expect((await box.json("rate games.csv --no-out")).notes).toContainEqual(note);
  expect((await box.json("rate games.csv --rename ANA.=Ana --no-out")).notes).not.toContainEqual(note);
});

test("a PGN file is read by its tags, whatever stands between them", async ({ box }) => {
  const text = [
    pgn("Ana", 'Bo \\"B\\"', "1-0").replace("e5", 'e5 { a long\n[White "Nobody"]\n[%clk 0:01] } ; {\n'),
    pgn('Bo "B"', "Ana", "1/2-1/2").replaceAll("\n", "\r\n"),
    '[White "Ana"] [Black "Bo \\"B\\""] [Result "0-1"]\n',
    '[White "Ana"]\n[Black "Bo \\"B\\""]\n[Result "1-0"]\n',
    pgn("Ana", "Cy", "*"),
    pgn("?", "Ana", "1-0"),
    pgn("Ana", "Ana", "1-0"),
  ].join("");
  const rated = await box.json(["rate", box.write("games.pgn", text)]);
  expect(counts(rated)).toEqual({ Ana: [2, 1, 1], 'Bo "B"': [1, 1, 2] });
  expect(rated.skipped).toEqual({ unfinished: 1, unnamed: 1, self_play: 1 });
  await box.refuses(
    ["rate", box.write("bad.pgn", pgn("A", "B", "1-0") + pgn("A", "B", "2-0"))],
    /line 8: its result "2-0"/,
  );
  await box.refuses(
    ["rate", box.write("bad.pgn", `${pgn("A", "B", "1-0")}{\n${pgn("A", "B", "1-0")}`)],
    /line 8: a comment/,
  );
});

test("the advantage of moving first is fitted where the seats are not balanced", async ({ box }) => {
  // The two are equally strong, and whoever begins takes 75% of the points, which is 191 Elo.
  const four = (white, black) => ["1-0", "1-0", "1-0", "0-1"].map((result) => pgn(white, black, result)).join("");
  box.write("games.pgn", four("Ana", "Bo").repeat(300) + four("Bo", "Ana").repeat(100));
  const rated = await box.json("rate games.pgn --anchor Bo=2000 --report --out r");
  expect(rated.advantage).toBeCloseTo(191, -0.5);
  expect(rated.leaderboard.map(({ elo }) => elo)).toEqual([expect.closeTo(2000, 0), expect.closeTo(2000, 0)]);
  expect(box.list("r")).toEqual(["leaderboard.csv", "pairings.csv", "report.html"]);
  expect(box.csv("r/pairings.csv")).toContainEqual({
    strategy: "Ana",
    opponent: "Bo",
    games: "1600",
    wins: "1000",
    draws: "0",
    losses: "600",
  });
  const oneSided = await box.json(["rate", box.write("one.pgn", four("Ana", "Bo").repeat(10))]);
  expect([oneSided.advantage, oneSided.notes[0]]).toEqual([null, expect.stringMatching(/never swapped seats/)]);
});

test("games of one opening are one sample, and groups that never met are named", async ({ box }) => {
  const openings = Array.from({ length: 30 }, (_, i) =>
    pgn(...(i % 2 ? ["A", "B"] : ["B", "A"]), i % 3 ? "1-0" : "0-1", `[FEN "8/${i} w - - 0 1"]\n`),
  );
  const width = ({ leaderboard: [best] }) => best.elo_high - best.elo_low;
  const once = await box.json(["rate", box.write("once.pgn", openings.join(""))]);
  box.write("often.pgn", openings.join("").repeat(300));
  const often = await box.json("rate often.pgn");
  expect([often.boards, width(often) / width(once)]).toEqual([30, expect.closeTo(1, 1)]);
  expect((await box.json("rate often.pgn --board none")).boards).toBe(9000);

  box.write("apart.pgn", pgn("C", "D", "1-0"));
  await box.refuses("rate once.pgn apart.pgn", /2 groups that never met.*\("B", "A"\), \("C", "D"\)/);
  const anchored = await box.json("rate once.pgn apart.pgn --anchor A");
  expect([anchored.games, anchored.notes]).toEqual([30, [expect.stringMatching(/not rated.*"C", "D"/)]]);
});

test("fitRatings gives the ratings of games in a list", () => {
  const games = [1, 1, 1, 0].flatMap((score) => [
    { first: "a", second: "b", score },
    { first: "b", second: "a", score: 1 - score },
  ]);
  const { ratings: fitted, advantage } = fitRatings(Array(1000).fill(games).flat(), { anchor: "b" });
  expect([fitted[0].name, fitted[0].elo, fitted[1].elo, advantage]).toEqual(["a", expect.closeTo(190.8, 0), 0, null]);
  expect(() => fitRatings([{ first: "a", second: "b", score: 2 }])).toThrow(/game 1 has the score 2/);
});

test("the games of a group that is not rated are not counted, whatever their seats", async ({ box }) => {
  await box.json("run a=consistent b=random --game mastermind --boards 12 --seed 1 --out one");
  await box.json("run c=consistent d=random --game mastermind --boards 12 --seed 2 --out other");
  expect((await box.json("rate one other --anchor a")).games).toBe(24);
});

test("the headline cites a share of the points only where all met the same opponents", async ({ box }) => {
  const run = (flags) => box.json(`run greedy optimal random --boards 30 --rank-by wins ${flags}`);
  const headlines = async (name, flags) => {
    await run(`--out ${name} ${flags}`.trim());
    return [
      (await box.inProcess(`rate ${name} --no-out`)).stdout,
      (await box.inProcess(`run --resume ${name}`)).stdout,
    ];
  };
  for (const text of await headlines("even", "")) expect(text).toMatch(/optimal \w+ with [\d.]+% of the points, /);
  for (const text of await headlines("uneven", "--format gauntlet"))
    expect(text).toMatch(/optimal (wins|leads), \d+ .*Elo ahead of greedy/);
});
