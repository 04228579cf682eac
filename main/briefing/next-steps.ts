import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPython } from '../bases/python.ts';
import { cliCommand, commandLine } from '../claude/command-line.ts';
import { forwardSlashes } from '../claude/shell.ts';
import type { Step } from '../intent/rules-schema.ts';
import { teamFolder } from '../platform/home.ts';
import type { CustomerStatus } from './briefing.ts';
import { quoted } from './quoted.ts';
import type { KickOff } from './reader.ts';

const MAX_SENTENCE_LENGTH = 60;

type Values = Record<string, string | null | undefined>;

/** Each suggestion as `label: command`, with a command that runs as printed on this machine. */
export function nextSteps(kickOff: KickOff, customer: CustomerStatus | null): string[] {
  const { rules, line, intent, home } = kickOff;
  const values = { customer: intent.customer, domain: intent.domain, sentence: sentenceOf(kickOff) };
  const applies = { always: true, noBase: customer?.hasBase === false, skeleton: line.skeleton };
  const cli = cliCommand(home);
  const show = (label: string, program: string[], words: string[] | undefined) => {
    const command = words && commandLine([...program, ...words]);
    // A command cannot be made harmless and still run, so one that needs it is left out.
    return command && quoted(command) === command.replace(/\s+/g, ' ') ? `${quoted(label)}: ${command}` : [];
  };

  const [lookalike] = customer?.similar ?? [];
  const alias =
    lookalike &&
    fill(['customers', 'edit', '{known}', '--alias', '{customer}'], { ...values, known: lookalike });
  const steps = rules.steps
    .filter(({ when }) => applies[when])
    .flatMap((step) => {
      const script = teamScriptOf(step);
      if (script) return show(step.label, script.program, fill(script.words, values));
      return step.command.length > 0 ? show(step.label, cli, fill(step.command, values)) : quoted(step.label);
    });
  return [alias ? show(`若与 ${lookalike} 是同一家,记为别名即可`, cli, alias) : [], steps].flat();
}

function teamScriptOf({ teamScript }: Step): { program: string[]; words: string[] } | undefined {
  const path = teamScript && join(teamFolder(), teamScript.path);
  const python = path && existsSync(path) && findPython();
  return python ? { program: [python, forwardSlashes(path)], words: teamScript.arguments } : undefined;
}

/** Undefined if a value is missing. A value that starts with a dash is joined to its option, so it stays a value. */
function fill(template: string[], values: Values): string[] | undefined {
  const words: string[] = [];
  for (const word of template) {
    let isComplete = true;
    const filled = word.replace(/\{(\w+)\}/g, (_, name: string) => {
      isComplete &&= Boolean(values[name]);
      return values[name] ?? '';
    });
    if (!isComplete) return undefined;
    const isOptionLike = filled.startsWith('-') && !word.startsWith('-') && words.at(-1)?.startsWith('--');
    words.push(isOptionLike ? `${words.pop()}=${filled}` : filled);
  }
  return words;
}

/** The PM's sentence or, for a long or awkward one, a short one that means the same. */
function sentenceOf({ prompt, line, intent }: KickOff): string {
  if (prompt.length <= MAX_SENTENCE_LENGTH && quoted(prompt) === prompt && !prompt.startsWith('-'))
    return prompt;
  return `我做${intent.domain ?? ''}${line.shortName}${intent.customer ? `，甲方是 ${intent.customer}` : ''}`;
}
