// The relay runs from a copy in the plugin's folder. The installed files may be upgraded, moved or deleted under it.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { RelayConfig } from '../../main/claude/relay-files.ts';
import { privateFolder } from '../../main/platform/home.ts';
import { replaceFile } from '../../main/platform/replace-file.ts';
import type { openFallback } from '../fallback.ts';

/** Undefined once ECC Intent has been uninstalled or deleted. */
export function installation(): RelayConfig | undefined {
  try {
    const config = JSON.parse(readFileSync(join(import.meta.dirname, 'relay.json'), 'utf8')) as RelayConfig;
    return existsSync(config.image ?? config.fallback) ? config : undefined;
  } catch {
    return undefined;
  }
}

let loaded: { version: string; fallback: ReturnType<typeof openFallback> } | undefined;

/** The pipeline of the release that is installed now. */
export function currentFallback(home: string) {
  const path = installation()?.fallback;
  if (!path) return undefined;
  const version = `${path} ${statSync(path).ctimeMs}`;
  if (loaded?.version !== version) {
    loaded?.fallback.closeDatabases();
    const load = createRequire(path);
    for (const file of Object.keys(load.cache)) {
      if (dirname(file) === dirname(load.resolve(path))) delete load.cache[file];
    }
    loaded = { version, fallback: (load(path) as { openFallback: typeof openFallback }).openFallback(home) };
  }
  return loaded.fallback;
}

/** Lets go of the databases, so that the app can replace them and the PM can delete them. */
export function releaseFiles(): void {
  if (!loaded) return;
  loaded.fallback.closeDatabases();
  // SQLite keeps a file until its statements are collected. A second collection hands the emptied pages back.
  globalThis.gc?.();
  setImmediate(() => {
    globalThis.gc?.({ type: 'major', execution: 'sync', flavor: 'last-resort' });
    // Node 20 does less when it is given options.
    globalThis.gc?.();
  });
}

/** Windows lets nobody replace or delete an addon that a process has loaded. */
export function loadAddonsFromCopies(home: string): void {
  const dlopen = process.dlopen.bind(process);
  process.dlopen = (module, path) => {
    const bytes = readFileSync(path);
    const digest = process.getBuiltinModule('node:crypto').hash('sha256', bytes).slice(0, 16);
    const copy = join(privateFolder(home, 'cache'), `${digest}-${basename(path)}`);
    try {
      if (!existsSync(copy)) replaceFile(copy, bytes, { isDisposable: true });
    } catch {
      // Another relay was quicker, or the disk is full.
    }
    dlopen(module, existsSync(copy) ? copy : path);
  };
}
