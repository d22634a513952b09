import { decodeText, utf16Kind } from "../input/text-file.ts";

/** One character for each byte, so that comments in any code page pass through untouched. */
export function sourceText(bytes: Buffer, path: string): string {
  const plain = utf16Kind(bytes) ? Buffer.from(decodeText(bytes, path, "matter")) : bytes;
  const [beforeCtrlZ] = plain.toString("latin1").split("\x1a");
  return beforeCtrlZ.replace(/^\xef\xbb\xbf/, "").replace(/\r\n?/g, "\n");
}

const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** Mends the two habits of DOS compilers that no flag of g++ allows. Line numbers stay as they are. */
export function modernCpp(source: string): string {
  // DOS ignored the case of file names, and the library lay wherever the contestant had put it.
  const text = source.replace(/^([ \t]*#[ \t]*include[ \t]*["<])([^">\n]+)/gm, (_, directive: string, name: string) =>
    /(^|[\\/:])bogdan\.(cpp|h)$/i.test(name) ? `${directive}bogdan.cpp` : directive + name.toLowerCase(),
  );
  const code = text.replace(COMMENT_OR_STRING, (found) => found.replace(/./g, " "));
  const match = /\bvoid(\s+)main(?=\s*\(([^)]*)\)\s*\{)/.exec(code);
  if (!match) return text;
  const call = /^\s*(void)?\s*$/.test(match[2]) ? "" : "count, words";
  const renamed = `${text.slice(0, match.index)}void${match[1]}void_main_${text.slice(match.index + match[0].length)}`;
  return `${renamed}\nint main(int count, char **words) { void_main_(${call}); }\n`;
}
