import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { InputError } from "../../games/input-error.ts";

const EXPECTED: Record<string, string> = {
  PropertyNameExpected: "a name in double quotes",
  ValueExpected: "a value",
  ColonExpected: "a colon",
  CommaExpected: "a comma",
  CloseBraceExpected: "a comma or }",
  CloseBracketExpected: "a comma or ]",
  UnexpectedEndOfString: "a closing quote",
};

/**
 * Like JSON.parse, with an InputError that names the line, which V8's own message often does not. It quotes nothing,
 * since the text may hold a password. `afterValue` says what should follow a whole value.
 */
export function parseJson(text: string, firstLine = 1, afterValue = "nothing more"): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    parse(text.trimEnd(), errors, { disallowComments: true });
    const [first] = errors;
    const line = firstLine + text.slice(0, first?.offset).split("\n").length - 1;
    // A stray word is reported twice at one place: as such, and then by what should have come instead.
    const codes = errors.filter(({ offset }) => offset === first.offset).map(({ error }) => printParseErrorCode(error));
    const code = codes.find((name) => name !== "InvalidSymbol") ?? "";
    const expected = code === "EndOfFileExpected" ? afterValue : EXPECTED[code];
    throw new InputError(`line ${line}: this is not valid JSON${expected ? `; ${expected} should come here` : ""}`);
  }
}
