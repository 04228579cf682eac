import { join } from 'node:path';
import which from 'which';
import { cachedTool, missingTool } from './cache.ts';
import { installFromConda } from './conda.ts';

/** A PowerShell and the environment that it needs: Windows' own, one on PATH, or conda-forge's. */
export async function ensurePowerShell(): Promise<{ program: string; env: Record<string, string> }> {
  const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  const installed = which.sync(process.platform === 'win32' ? 'powershell' : 'pwsh', { nothrow: true });
  if (installed) return { program: installed, env };
  try {
    const folder = await cachedTool('powershell', (into) =>
      installFromConda(join(into, 'env'), 'powershell'),
    );
    const prefix = join(folder, 'env');
    return {
      program: join(prefix, 'bin', 'pwsh'),
      env: { ...env, DOTNET_ROOT: join(prefix, 'lib', 'dotnet') },
    };
  } catch (error) {
    const remedy =
      'Put pwsh or micromamba on PATH, for example with `sudo snap install powershell --classic` or `brew install powershell`.';
    throw missingTool('PowerShell', remedy, error);
  }
}
