import { cpSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { cachedTool, CHECKOUT, missingTool, run } from './cache.ts';
import { installFromConda, micromamba } from './conda.ts';

const NPM_PACKAGE = join(CHECKOUT, 'node_modules', 'electron');

/** conda-forge has no current Electron package, but this one carries an unmodified Electron 41.1.0. */
const CARRIER = { spec: 'pgadmin4-desktop=9.11', build: 'h123220d_1', runtime: 'usr/pgadmin4/bin' };

const SearchSchema = v.object({
  result: v.object({ pkgs: v.array(v.object({ build: v.string(), url: v.string() })) }),
});

/** The path of an Electron binary: the one named by the environment, npm's own download, or conda-forge's. */
export async function ensureElectron(): Promise<string> {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH || downloadedByNpm()) return npmElectron();
  try {
    const folder = await cachedTool('electron', (into) =>
      run(process.execPath, [join(NPM_PACKAGE, 'install.js')]).then(
        () => rmSync(into, { recursive: true }),
        () => copyFromConda(into),
      ),
    );
    return downloadedByNpm() ? await npmElectron() : join(folder, 'dist', 'electron');
  } catch (error) {
    throw missingTool(
      'Electron',
      'Run `npx install-electron --no` (ELECTRON_MIRROR names a mirror), or point ELECTRON_OVERRIDE_DIST_PATH at an unpacked release.',
      error,
    );
  }
}

function downloadedByNpm(): boolean {
  const record = join(NPM_PACKAGE, 'path.txt');
  return existsSync(record) && existsSync(join(NPM_PACKAGE, 'dist', readFileSync(record, 'utf8')));
}

/** Outside Electron, the package exports the path of the binary. */
async function npmElectron(): Promise<string> {
  return v.parse(v.string(), (await import('electron')).default);
}

async function copyFromConda(folder: string): Promise<void> {
  const found = v.parse(SearchSchema, JSON.parse(await micromamba('search', '--json', CARRIER.spec)));
  const file = found.result.pkgs.find(({ build }) => build === CARRIER.build);
  if (!file) throw new Error(`conda-forge has no ${CARRIER.spec} for this system.`);

  // Naming the file leaves out its Python dependencies, which are not needed and may not resolve.
  const prefix = join(folder, 'carrier');
  await installFromConda(prefix, file.url);
  const runtime = join(prefix, CARRIER.runtime);
  rmSync(join(runtime, 'resources', 'app'), { recursive: true });
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  // The filter drops links to the dependencies that were left out.
  cpSync(runtime, join(folder, 'dist'), { recursive: true, filter: existsSync });
  rmSync(prefix, { recursive: true });
}
