import { withLock } from '../../main/platform/lock.ts';
import { DOWNLOAD_PATIENCE_MS, missingTool, run, TOOLS } from './cache.ts';

async function install(packages: string[]): Promise<void> {
  if (process.getuid?.() !== 0) throw new Error('Only root can install packages.');
  await run('apt-get', ['update']);
  // Ubuntu 24.04 renamed this library and no longer resolves the old name.
  const renamed = await run('apt-cache', ['search', '--names-only', '^libasound2t64$']);
  const names = packages.map((name) => (renamed && name === 'libasound2' ? 'libasound2t64' : name));
  await run('apt-get', ['install', '--yes', '--no-install-recommends', ...names], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

/** Installs Debian's `packages` unless the tool that they make up is present already. */
export async function ensurePackages(
  tool: string,
  packages: string[],
  isPresent: () => boolean | Promise<boolean>,
): Promise<void> {
  try {
    await withLock(TOOLS, 'apt', async () => (await isPresent()) || install(packages), DOWNLOAD_PATIENCE_MS);
  } catch (error) {
    throw missingTool(tool, `Run \`sudo apt-get install ${packages.join(' ')}\`.`, error);
  }
}
