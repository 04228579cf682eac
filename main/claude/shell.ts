import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';

/** Git Bash counts as `sh`. */
export type Shell = 'sh' | 'powershell';

/** Where Claude Code would find Git Bash. Only for Windows. */
export function findGitBash(): string | undefined {
  const { CLAUDE_CODE_GIT_BASH_PATH, ProgramFiles, 'ProgramFiles(x86)': programFiles32 } = process.env;
  const git = which.sync('git', { nothrow: true });
  return [
    CLAUDE_CODE_GIT_BASH_PATH,
    ...[ProgramFiles, programFiles32].map((folder) => folder && join(folder, 'Git', 'bin', 'bash.exe')),
    git && join(git, '..', '..', 'bin', 'bash.exe'),
  ].find((path): path is string => !!path && existsSync(path));
}

/** The shell in which Claude Code runs commands on this machine. */
export function claudeShell(): Shell {
  return process.platform === 'win32' && !findGitBash() ? 'powershell' : 'sh';
}

export function quote(shell: Shell, text: string): string {
  // PowerShell also ends a string at the curly quotes that Chinese input methods type.
  return `'${shell === 'sh' ? text.replaceAll("'", `'\\''`) : text.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

/** Backslashes break commands on their way to Git Bash, and Windows accepts either kind. */
export function forwardSlashes(path: string): string {
  return process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
}

export function quotePath(shell: Shell, path: string): string {
  return quote(shell, forwardSlashes(path));
}

/** A statement that sets an environment variable to a path or a plain word. */
export function setVariable(shell: Shell, name: string, value: string): string {
  return `${shell === 'sh' ? 'export ' : '$env:'}${name}=${quotePath(shell, value)}`;
}
