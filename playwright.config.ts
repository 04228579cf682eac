import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/desktop',
  globalSetup: './test/desktop/prepare.ts',
  // Windows on one display take the focus from each other.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
