import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/package/*.test.ts'],
    // Each file rebuilds dist/.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 900_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});
