import { join, relative } from 'node:path';
import { dataFolder } from '../platform/home.ts';
import { isInside } from '../platform/paths.ts';
import { bundlePath } from '../platform/program.ts';

/** One copy of ECC Intent (a checkout, an npm install or the packaged app), as a command names it. */
export interface Copy {
  hook: string;
  cli: string;
  /** Programs that can run those two, best first. A later one stands in when an earlier one is deleted. */
  programs: string[];
  /** Set only when the data folder is not the default one. */
  home: string | undefined;
  /** A link to the AppImage that this copy was unpacked from. The hook falls silent once that is deleted. */
  image?: string;
}

/** The temporary folder that this process runs from, if it is an AppImage. */
export function appImageMount(): string | undefined {
  // Programs started from some other AppImage, such as an editor's terminal, inherit these variables.
  const { APPIMAGE, APPDIR } = process.env;
  return APPIMAGE && APPDIR && isInside(APPDIR, bundlePath()) ? APPDIR : undefined;
}

export const unpackedAppImage = (home: string) => join(home, 'app');
export const appImageLink = (home: string) => join(unpackedAppImage(home), '.AppImage');

/** The running copy, by paths that outlast this process. */
export function thisCopy(home: string): Copy {
  const mount = appImageMount();
  const lasting = (path: string) =>
    mount && isInside(mount, path) ? join(unpackedAppImage(home), relative(mount, path)) : path;
  const hook = lasting(bundlePath('hook.cjs'));
  return {
    hook,
    cli: lasting(bundlePath('cli.cjs')),
    // Version managers and Homebrew delete a Node when they upgrade it.
    programs: process.versions.electron ? [lasting(process.execPath)] : [process.execPath, 'node'],
    home: process.env.ECC_INTENT_HOME || home !== dataFolder() ? home : undefined,
    image: isInside(unpackedAppImage(home), hook) ? appImageLink(home) : undefined,
  };
}
