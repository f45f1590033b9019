import path from "node:path";
import { defineConfig } from "vitest/config";

const root = path.join(import.meta.dirname, "..");

// Apart from the main config, so that `vitest run` never starts a host.
export default defineConfig({
  root,
  resolve: { alias: { "@": root } },
  test: {
    include: ["real-hosts/*.test.ts"],
    setupFiles: ["lib/testing/setup.ts"],
    globalSetup: ["cli/testing/bundle.ts"],
    reporters: ["verbose"],
    maxWorkers: 2,
    isolate: false,
    // Generous, so that a busy machine never fails a test.
    testTimeout: 900_000,
  },
});
