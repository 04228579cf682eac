import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Mustache from 'mustache';
import { decode } from '../platform/decode.ts';
import { checkSize } from '../platform/edited-file.ts';
import { teamFolder } from '../platform/home.ts';
import { explain, Problem } from '../platform/problem.ts';
import { resourcePath } from '../platform/program.ts';

const MAX_TEXT_BYTES = 2 ** 20;

/** A template or `.env` as a person saved it, with Unix line ends. */
export function readSavedText(path: string): string {
  checkSize(path, statSync(path), MAX_TEXT_BYTES);
  const text = decode(readFileSync(path))?.text;
  if (text !== undefined) return text.replaceAll('\r\n', '\n');
  throw new Problem({
    zh: `${path} 不是文本文件，请另存为 UTF-8 或删除它。`,
    en: `${path} is not a text file. Save it as UTF-8, or delete it.`,
  });
}

/**
 * The path of the PM's own template, else the team's, else ours, which may not exist.
 * None ends in `.md`, because the team's folder is also searched for lessons.
 */
export function templatePath(home: string, name: string): string {
  const file = `${name}.mustache`;
  const overrides = [home, teamFolder()].map((folder) => join(folder, 'templates', file));
  return overrides.find(existsSync) ?? resourcePath('templates', file);
}

/** Values go in as they are: the caller quotes them for the kind of file. */
export function renderTemplate(path: string, values: object): string {
  const template = readSavedText(path);
  try {
    return Mustache.render(template, values, {}, { escape: String });
  } catch (error) {
    throw brokenTemplate(path, error);
  }
}

export function brokenTemplate(path: string, cause: unknown): Problem {
  const { zh, en } = explain(cause);
  return new Problem({
    zh: `模板 ${path} 有误（${zh}）。请改正，或删除它以使用内置模板。`,
    en: `The template ${path} is broken (${en}). Correct it, or delete it to use the built-in one.`,
  });
}
