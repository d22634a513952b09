import type { Game } from "../game.ts";
import { type Options, type Parsed, wholeNumber } from "../options.ts";
import { CODE_GAME, CODE_OPTIONS, codeParts } from "./rules.ts";
import type { Setup, View } from "./space.ts";
import { MAX_LENGTH } from "./space.ts";

const COLOURS = "123456789ABCDEFGHIJK";

const options = {
  length: { describe: "Pegs in a code", default: "4", parse: wholeNumber(1, MAX_LENGTH) },
  colours: { describe: "Colours, written 1..9 and then A..K", default: "6", parse: wholeNumber(2, COLOURS.length) },
  ...CODE_OPTIONS,
} satisfies Options;

export default {
  name: "mastermind",
  ...CODE_GAME,
  describe: "Find a secret row of coloured pegs, which may repeat",
  options,
  create: ({ length, colours, ...rest }) =>
    codeParts({ length, symbols: COLOURS.slice(0, colours), repeats: true, leadingZero: true }, rest),
} satisfies Game<Parsed<typeof options>, Setup, View>;
