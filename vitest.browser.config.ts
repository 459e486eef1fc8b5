import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/browser/**/*.test.ts"],
    globalSetup: ["test/support/build.ts"],
    // Each file starts a browser, whose workers want every core.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 160_000,
    expect: { poll: { timeout: Number(process.env.PATIENCE ?? 60_000) } },
  },
});
