import { afterAll } from 'vitest';
import { createSandbox, removeSandboxes } from './sandbox.ts';

// Runs before every test file, so that no code under test can reach the user's own folders.
Object.assign(process.env, createSandbox().env);
afterAll(removeSandboxes);
