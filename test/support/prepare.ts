import { ensureDefaultModel } from '../../scripts/tools/model.ts';

/** Runs once before all tests. */
export async function setup() {
  await ensureDefaultModel();
}
