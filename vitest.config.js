import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{games,strategies,harness,scripts,e2e}/**/*.test.ts"],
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
