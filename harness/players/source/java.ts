const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const TOKEN =
  /[{}]|\bvoid\s+main\s*\(|(\bpublic\s+(?:\w+\s+)?)?\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;

/** Java wants a file to be named after its public class, and must be told which class has `main`. */
export function javaNames(source: string): { file: string; mainClass: string } {
  const code = source.replace(COMMENT_OR_STRING, " ");
  let depth = 0;
  let outer = "Main";
  let publicClass: string | undefined;
  let mainClass: string | undefined;
  for (const [token, isPublic, name] of code.matchAll(TOKEN)) {
    if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (name === undefined) mainClass ??= outer;
    else if (depth === 0) outer = name;
    if (depth === 0 && isPublic) publicClass = name;
  }
  const prefix = /^\s*package\s+([\w.]+)/m.exec(code)?.[1];
  return { file: `${publicClass ?? outer}.java`, mainClass: `${prefix ? `${prefix}.` : ""}${mainClass ?? outer}` };
}
