import { defineConfig } from "vitest/config";

export default defineConfig({
  // Node runs `using` itself, so nothing needs rewriting.
  oxc: { target: "esnext" },
  test: { include: ["test/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 180_000, maxWorkers: 3 },
});
