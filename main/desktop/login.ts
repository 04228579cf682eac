import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { app } from 'electron';
import { appImageMount } from '../claude/copy.ts';

const HIDDEN_FLAG = '--hidden';

export function setStartAtLogin(isOn: boolean): void {
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), HIDDEN_FLAG];
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: isOn, args });

  // Electron has no login items on Linux.
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart');
  const entry = join(folder, 'ecc-intent.desktop');
  if (!isOn) return rmSync(entry, { force: true });
  const command = [(appImageMount() && process.env.APPIMAGE) || process.execPath, ...args].map(
    quoteForDesktopEntry,
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(entry, `[Desktop Entry]\nType=Application\nName=ECC Intent\nExec=${command.join(' ')}\n`);
}

/** The format unescapes twice: once as a string, once as an argument. */
function quoteForDesktopEntry(word: string): string {
  return `"${word.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%');
}

export function wasStartedAtLogin(): boolean {
  // macOS passes no arguments to a login item.
  return (
    process.argv.includes(HIDDEN_FLAG) ||
    (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}
