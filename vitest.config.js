import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** Long seeded simulations, such as those of error rates and coverage. `npm run simulations` runs them. */
const SIMULATIONS = "{games,strategies,harness,scripts,e2e}/**/*.simulation.test.ts";

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{games,strategies,harness,scripts,examples}/**/*.test.ts"],
          exclude: [SIMULATIONS],
        },
      },
      { extends: true, test: { name: "e2e", include: ["e2e/**/*.test.ts"], exclude: [SIMULATIONS] } },
      { extends: true, test: { name: "simulations", include: [SIMULATIONS] } },
    ],
    // Tests that call the library must not fill the cache in the home folder.
    env: { TURNEU_CACHE: join(import.meta.dirname, "node_modules/.cache/turneu") },
    setupFiles: ["e2e/seed-properties.js", "e2e/chart-warnings.js"],
    // These limits only catch a hang. A test may start the built command many times, on a machine that others keep busy.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Most of them wait more than they work.
    maxWorkers: 5,
    // The built library is loaded by Node itself, as it is for its users.
    server: { deps: { external: [/\/dist\//] } },
  },
});
