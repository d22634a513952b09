import type { Game } from "../game.ts";
import { InputError } from "../input-error.ts";
import { aSwitch, type Options, type Parsed, wholeNumber } from "../options.ts";
import { CODE_GAME, CODE_OPTIONS, codeParts } from "./rules.ts";
import type { Setup, View } from "./space.ts";

const DIGITS = "0123456789";

const options = {
  length: { describe: "Digits in a code, 1 to 10", default: "4", parse: wholeNumber(1, 1000) },
  leadingZero: aSwitch("Let secrets start with 0"),
  ...CODE_OPTIONS,
} satisfies Options;

export default {
  name: "bulls-and-cows",
  ...CODE_GAME,
  describe: "Find a secret number whose digits all differ",
  options,
  create({ length, leadingZero, ...rest }) {
    if (length > DIGITS.length) throw new InputError(`--length ${length}: there are only 10 different digits`);
    return codeParts({ length, symbols: DIGITS, repeats: false, leadingZero }, rest);
  },
} satisfies Game<Parsed<typeof options>, Setup, View>;
