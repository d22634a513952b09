import type { Plugin } from "esbuild";
import { readBytes } from "../../base/read-file.ts";
import { isPath } from "./paths.ts";

/** An imported .wasm file has its instance's exports, as in Node, and its bytes as the default. */
export function wasm(sources: Map<string, string>): Plugin {
  return {
    name: "wasm",
    setup(esbuild) {
      esbuild.onLoad({ filter: /\.wasm$/i }, ({ path }) => {
        const bytes = readBytes(path);
        const module = new WebAssembly.Module(new Uint8Array(bytes));
        const needs = [...new Set(WebAssembly.Module.imports(module).map((entry) => entry.module))];
        const exported = WebAssembly.Module.exports(module).filter(({ name }) => name !== "default");
        const text = JSON.stringify;
        const instance = [
          ...needs.map((name, i) => `import * as need${i} from ${text(name)};`),
          `const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), { ${needs.map((name, i) => `${text(name)}: need${i}`)} });`,
          ...exported.map(
            ({ name }, i) =>
              `const export${i} = instance.exports[${text(name)}]; export { export${i} as ${text(name)} };`,
          ),
        ];
        sources.set(path, bytes.toString("base64"));
        // One that needs imports from its host, such as "env", can only be set up by the bot itself.
        const lines = [
          `const bytes = Buffer.from("${sources.get(path)}", "base64"); export default bytes;`,
          ...(needs.every(isPath) ? instance : []),
        ];
        return { contents: lines.join("\n"), loader: "js" };
      });
    },
  };
}
