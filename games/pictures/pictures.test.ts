import { expect, test } from "vitest";
import { openGame } from "../../harness/core/open-game.ts";
import { GameState } from "../game-state.ts";
import { GAMES } from "../index.ts";
import { pick, seededRandom } from "../random.ts";
import { shortNames, textWidth } from "./names.ts";

const HOSTILE = ["<x>&\u0000", "'\"]]>\n\ud800", "</text><script>alert(1)</script>", "<!--"];
const NAMES = ["ann", "bob", "cat", "dan"];
const WORDS = "cat cot cut act bat tab but tub top pot opt too";

const CASES = [
  ...GAMES.map(({ name }) => [name, name.startsWith("word") ? { words: WORDS } : {}]),
  ["tickets", { n: "1", k: "1" }],
  ["bulls-and-cows", { length: "1", maxGuesses: "1" }],
  ["mastermind", { length: "12", colours: "2" }],
  ["mastermind", { length: "2", colours: "20" }],
  ["hanoi", { discs: "1" }],
  ["hanoi", { discs: "20", start: "random" }],
  ["connect-four", { width: "12", height: "12" }],
  ["connect-four", { width: "4", height: "4" }],
  ["pig", { players: "4", goal: "10" }],
  ["prisoners-dilemma", { rounds: "1" }],
  ["prisoners-dilemma", { rounds: "130", noise: "0.3" }],
];

const open = (name, options) =>
  openGame(
    GAMES.find((game) => game.name === name),
    options,
    1,
  );

/** Accepts only the plain XML that pictures are written in, and throws at anything else. Returns all the text. */
function readSvg(svg) {
  const token =
    /<(svg|style|defs|g|use|rect|circle|path|text)((?: [\w-]+='[^'<&]*')*)(\/?)>|<\/(\w+)>|((?:[^<>&\p{Cc}\p{Cs}]|\n|&(?:amp|lt|gt);)+)/uy;
  const openTags = [];
  const texts = [];
  while (token.lastIndex < svg.length) {
    const place = token.lastIndex;
    const match = token.exec(svg);
    if (!match) throw new Error(`not well-formed at: ${svg.slice(place, place + 80)}`);
    const [, opening, attributes = "", selfClosing, closing, content] = match;
    const keys = attributes.match(/ [\w-]+=/g) ?? [];
    if (new Set(keys).size < keys.length) throw new Error(`an attribute is repeated in: ${match[0]}`);
    if (opening && !selfClosing) openTags.push(opening);
    if (closing && openTags.pop() !== closing) throw new Error(`</${closing}> closes another element`);
    if (content && openTags.at(-1) === "text") texts.push(content);
  }
  if (openTags.length > 0) throw new Error(`<${openTags.at(-1)}> is never closed`);
  return texts;
}

/** Plays at random, and returns each position's picture and each sentence. It checks that they leave the state alone. */
function playout(game, seed) {
  const { display, rules, boards } = game;
  const random = seededRandom(seed);
  const board = game.board(seed);
  const position = new GameState(game).begin(board, seed);
  const names = HOSTILE.slice(0, game.players);
  const pictures = [display.picture(position.state, { names })];
  const sentences = [];
  for (let step = 0; step < Math.min(400, boards.maxMoves(board)); step++) {
    const mover = position.mover();
    if (mover === null) break;
    const isChance = mover === "chance";
    // In the code-breaking games, every board is a legal guess.
    const anyMove = () => (rules.moves ? pick(random, rules.moves(position.state, mover)) : game.board(step + 3));
    const move = isChance ? pick(random, position.outcomes)[0] : anyMove();
    const bestMove = !isChance && step % 2 === 0 ? anyMove() : undefined;
    const played = isChance ? move : position.playedWith(move);
    const before = JSON.stringify(position.state);
    if (played !== undefined) sentences.push(display.describeMove(position.state, played, names));
    expect(JSON.stringify(position.state)).toBe(before);

    position.play(mover, move);
    const after = JSON.stringify(position.state);
    const context = { names, lastMove: position.lastMove, lastOutcome: isChance ? move : undefined, bestMove };
    pictures.push(display.picture(position.state, context));
    expect(JSON.stringify(position.state)).toBe(after);
  }
  return { pictures, sentences };
}

test.each(CASES)("%s %j has well-formed pictures of one size, and a sentence for each move", (name, options) => {
  const game = open(name, options);
  for (const seed of [1, 2]) {
    const { pictures, sentences } = playout(game, seed);
    const [size] = pictures[0].split("\n");
    for (const picture of pictures) {
      expect(readSvg(picture)).toContain("&lt;x&gt;&amp;\ufffd");
      expect(picture).not.toMatch(/undefined|NaN|null|Infinity|(width|height|r)='-/);
      expect(picture.split("\n")[0]).toBe(size);
      expect(picture.split("\n")).toHaveLength(pictures[0].split("\n").length);
    }
    expect(sentences.length).toBeGreaterThan(0);
    for (const sentence of sentences) {
      expect(sentence).toMatch(/\.$/);
      expect(sentence).not.toMatch(/undefined|NaN|&lt;/);
    }

    // A report stores only the lines that change.
    const lines = pictures.map((picture) => picture.split("\n"));
    const changed = lines.slice(1).flatMap((next, i) => next.filter((line, place) => line !== lines[i][place]));
    expect(changed.join("").length / (pictures.length - 1)).toBeLessThan(2500);
  }
});

/** Plays the words of a record, and returns the last sentence and the texts of the last picture. */
function played(name, options, record, words) {
  const game = open(name, options);
  const position = new GameState(game).begin(record ? game.boards.read(record) : game.board(1), 1);
  const names = NAMES.slice(0, game.players);
  let sentence = "";
  let lastOutcome: unknown;
  for (const word of words.split(" ")) {
    const mover = position.mover();
    const move = position.read(mover, word);
    const whole = mover === "chance" ? move : position.playedWith(move);
    if (whole !== undefined) sentence = game.display.describeMove(position.state, whole, names);
    lastOutcome = mover === "chance" ? move : undefined;
    position.play(mover, move);
  }
  const picture = game.display.picture(position.state, { names, lastMove: position.lastMove, lastOutcome });
  return { sentence, texts: readSvg(picture) };
}

const PIG = ["pig", { players: "3", goal: "15" }, undefined];
const KUHN = ["kuhn-poker", {}, undefined];
const FOUR = ["connect-four", { opening: "0" }, undefined];
const NOISY = ["prisoners-dilemma", { noise: "0.1" }, undefined];
const TICKETS = ["tickets", {}, { k: 2, tickets: [5, -3, 8, 1] }];
const CODE = { secret: "1234" };
const WORD = [{ words: WORDS }, { secret: "cat" }];

test.each([
  ["bob takes 2 tickets from the right, worth 9 points.", "9 points", ...TICKETS, "L1 R2"],
  ["ann guesses 1342 and gets 1 bull and 3 cows.", "1 guess", "bulls-and-cows", {}, CODE, "1342"],
  ["ann guesses 1125 and gets 1 in the right place and 1 in the wrong place.", "5", "mastermind", {}, CODE, "1125"],
  ["ann guesses cat, which is the secret.", "solved in 2 guesses", "words", ...WORD, "top cat"],
  ["ann guesses act and gets 1 green and 2 yellow.", "A", "wordle", ...WORD, "act"],
  ["ann moves disc 2 from peg 1 to peg 3.", "At least 1 move to go.", "hanoi", { discs: "2" }, undefined, "1>2 1>3"],
  ["bob drops a yellow disc into column 5.", "X to move", ...FOUR, "4 5"],
  ["ann drops a red disc into column 4 and connects four.", "X wins", ...FOUR, "4 5 4 5 4 5 4"],
  ["ann rolls a 1 and loses 11 points.", "loses the turn", ...PIG, "roll 6 roll 5 roll 1"],
  ["bob holds and banks 4 points, for a total of 4.", "holds at 4", ...PIG, "roll 1 roll 4 hold"],
  ["ann rolls a 6 and wins with 18 points.", "0 + 18", ...PIG, "roll 6 roll 6 roll 6"],
  ["ann cooperates, and bob defects.", "5 points", "prisoners-dilemma", {}, undefined, "C D"],
  ["Both mean to cooperate.", "Round 1 of 200", ...NOISY, "C C"],
  ["Noise makes bob defect instead.", "5, meant C", ...NOISY, "C C CD"],
  ["bob is dealt the king.", "to act", ...KUHN, "J K"],
  ["bob folds.", "wins 1 chip", ...KUHN, "J K bet pass"],
  ["ann calls, and the king beats the jack.", "checks, calls", ...KUHN, "J K pass bet bet"],
])("the sentence is %j, and the picture says %j", (sentence, caption, name, options, record, words) => {
  expect(played(name, options, record, words)).toEqual({ sentence, texts: expect.arrayContaining([caption]) });
});

const LONG = "a-very-long-name-of-a-bot";

test.each([
  [[`${LONG}:depth=1`, `${LONG}:depth=2`]],
  [[`${LONG}-1-${LONG}`, `${LONG}-2-${LONG}`]],
  [[LONG, `${LONG}-two`]],
  [[`${LONG}1${LONG}x`, `${LONG}1${LONG}y`, `${LONG}2${LONG}x`, `${LONG}2${LONG}y`]],
  [["W".repeat(40), "W".repeat(41)]],
])("the names %j stay distinct when they are shortened", (names) => {
  const short = shortNames(names, 130);
  expect(new Set(short).size).toBe(names.length);
  for (const name of short) expect(textWidth(name)).toBeLessThanOrEqual(130);
});
