import { defineConfig } from "vitest/config";

const FOLDERS = "{games,strategies,harness,scripts,e2e}";
/** Long seeded simulations, such as those of error rates and coverage. `npm run simulations` runs them. */
const SIMULATIONS = `${FOLDERS}/**/*.simulation.test.ts`;

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "tests", include: [`${FOLDERS}/**/*.test.ts`], exclude: [SIMULATIONS] } },
      { extends: true, test: { name: "simulations", include: [SIMULATIONS] } },
    ],
    setupFiles: ["e2e/seed-properties.js"],
    // End-to-end tests start the built command, often several times.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Most of them wait more than they work.
    maxWorkers: 5,
    isolate: false,
    // The built library is loaded by Node itself, as it is for its users.
    server: { deps: { external: [/\/dist\//] } },
  },
});
