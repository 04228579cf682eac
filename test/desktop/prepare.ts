import { ensureClaudeCode } from '../../scripts/tools/claude-code.ts';
import { ensureDisplay } from '../../scripts/tools/display.ts';
import { ensureElectron } from '../../scripts/tools/electron.ts';
import { ensureDefaultModel } from '../../scripts/tools/model.ts';

/** Obtains what the tests need before any of their clocks start. The workers inherit the display. */
export default async function prepare() {
  await Promise.all([ensureElectron(), ensureClaudeCode(), ensureDefaultModel()]);
  const display = await ensureDisplay();
  Object.assign(process.env, display.env);
  return display.stop;
}
