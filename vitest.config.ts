import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{cli,components,db,lib,scripts}/**/*.test.ts"],
    setupFiles: ["lib/testing/setup.ts"],
    // Generous, so that a busy machine never fails a test. Speed is measured by `npm run bench`.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
