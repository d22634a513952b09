import { decodeText, isUtf16 } from "../../base/text-file.ts";

/** One character for each byte, so that comments in any code page pass through. Web pages add no-break spaces. */
export function sourceText(bytes: Buffer, path: string): string {
  const plain = isUtf16(bytes) ? Buffer.from(decodeText(bytes, path)) : bytes;
  const [beforeCtrlZ] = plain.toString("latin1").split("\x1a");
  return beforeCtrlZ
    .replace(/^\xef\xbb\xbf/, "")
    .replaceAll("\xc2\xa0", " ")
    .replace(/\r\n?/g, "\n");
}

const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

const blank = (text: string) => text.replace(/./g, " ");
const codeOnly = (source: string) => source.replace(COMMENT_OR_STRING, blank);

/** Mends the two habits of DOS compilers that no flag of g++ allows. Line numbers stay as they are. */
export function modernCpp(source: string): string {
  // DOS ignored the case of file names, and the library lay wherever the contestant had put it.
  const text = source.replace(/^([ \t]*#[ \t]*include[ \t]*["<])([^">\n]+)/gm, (_, directive: string, name: string) =>
    /(^|[\\/:])bogdan\.(cpp|h)$/i.test(name) ? `${directive}bogdan.cpp` : directive + name.toLowerCase(),
  );
  const code = codeOnly(text);
  const match = /\bvoid(\s+)main(?=\s*\(([^)]*)\)\s*\{)/.exec(code);
  if (!match) return text;
  const call = /^\s*(void)?\s*$/.test(match[2]) ? "" : "count, words";
  const renamed = `${text.slice(0, match.index)}void${match[1]}void_main_${text.slice(match.index + match[0].length)}`;
  return `${renamed}\nint main(int count, char **words) { void_main_(${call}); }\n`;
}

/** Replaces matches in the code alone, leaving comments, strings and #include lines as they are. */
function replaceInCode(text: string, pattern: RegExp, replace: (found: string) => string): string {
  const code = codeOnly(text).replace(/^[ \t]*#[ \t]*include.*/gm, blank);
  let result = "";
  let at = 0;
  for (const match of code.matchAll(pattern)) {
    const original = text.slice(match.index, match.index + match[0].length);
    result += text.slice(at, match.index) + replace(original);
    at = match.index + match[0].length;
  }
  return result + text.slice(at);
}

/** Free for a program's own use under DOS, and taken by today's headers. */
const TAKEN_SINCE = "y0 y1 yn j0 j1 jn index gamma round trunc remainder link select signal".split(" ");

/** In borland/extras.h. */
const EXTRAS =
  "max min itoa ltoa ultoa gets strrev strupr strlwr strset strnset stricmp strcmpi strnicmp strncmpi".split(" ");

/**
 * Borland C++ 3.1 where it is not C++ any more. These changes could break a modern source, so they are tried only on
 * one that does not compile as it is.
 */
export function borlandCpp(source: string): string {
  const code = codeOnly(source);
  const ownNames = [
    ...TAKEN_SINCE,
    ...(/<c?time\b/.test(source) ? [] : ["time", "clock"]),
    ...(/\benum\b[^;]*\b(false|true)\b/.test(code) ? ["false", "true"] : []),
    ...(/\b(enum\s+bool|typedef\b[^;]*\bbool\s*;)/.test(code) ? ["bool"] : []),
  ];
  const changes: [RegExp, (found: string) => string][] = [
    // A loop's variable lived on to the end of the block around it.
    [
      /(?<=[;{}]\s*)for\s*\(\s*(?:register|unsigned|signed|int|long|short|char)\b[^;]*;/g,
      (loop) => `${loop.replace(/^for(\s*)\(/, "$1")} for (;`,
    ],
    [/\bconst(?=\s+\w+\s*[=[])/g, () => "const int"],
    [/\b(huge|far|near)\b(?=\s*\*\s*\w|\s+[a-z_])/gi, () => ""],
    [new RegExp(`\\b(${ownNames.join("|")})\\b`, "g"), (name) => `${name}_`],
  ];
  const extras = EXTRAS.filter((name) => new RegExp(`\\b${name}\\s*\\(`).test(code));
  const prelude = `${extras.map((name) => `#define BORLAND_${name}\n`).join("")}#include <extras.h>\n#line 1\n`;
  return prelude + changes.reduce((text, change) => replaceInCode(text, ...change), source);
}

/** Contestants timed their searches by the BIOS tick counter in low memory. */
export function turboPascal(source: string): string {
  return source.replace(/\bMemL\s*\[\s*(\$0*40\s*:\s*\$0*6c|\$?0+\s*:\s*\$0*46c)\s*\]/gi, "BiosTicks");
}
