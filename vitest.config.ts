import { defineConfig } from "vitest/config";

/** Each runs hundreds of whole changes. `npm run test:slow` has them. */
const EXHAUSTIVE = ["lib/audit/decide/{crashes,faults,yes-property,undo-property}.test.ts"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    setupFiles: ["lib/testing/setup.ts"],
    maxWorkers: "100%",
    // A worker loads each module once for all its files, so use `vi.spyOn`: a `vi.mock` would outlive its file.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Generous, so that a busy machine never fails a test. Speed is measured by `npm run bench`.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["{components,db,lib,scripts}/**/*.test.ts"], exclude: EXHAUSTIVE },
      },
      { extends: true, test: { name: "exhaustive", include: EXHAUSTIVE } },
      { extends: true, test: { name: "cli", include: ["cli/**/*.test.ts"], globalSetup: ["cli/testing/bundle.ts"] } },
    ],
  },
});
