import type { Command } from 'commander';
import { textsFrom } from './json-lines.ts';
import { reportLibrary, withProgress } from './library-report.ts';
import type { Session } from './session.ts';

export function addBriefingCommands(program: Command, session: Session): void {
  const { terminal, call } = session;
  const { say } = terminal;

  program
    .command('brief <prompt...>')
    .description(say('打印一句话的立项简报', 'print the briefing for a sentence'))
    .option('--json', say('连同意图、教训和分数一起输出', 'with the intent, lessons and scores'))
    .action(async (words: string[], { json }: { json?: boolean }) => {
      await session.reportNotices();
      const briefing = await withProgress(
        session,
        call('brief', { prompt: words.join(' '), cwd: process.cwd() }),
      );
      if (briefing) reportLibrary(terminal, (await call('status')).library, 'brief');
      else
        terminal.note(
          say('这句话不是在立项，不会注入任何内容。', 'Not a kick-off: nothing would be injected.'),
        );
      if (json) terminal.print(JSON.stringify(briefing));
      else if (briefing) terminal.print(briefing.text);
    });

  program
    .command('detect [prompt...]')
    .description(say('以 JSON 打印一句话的意图', "print a sentence's intent as JSON"))
    .option('--jsonl', say('从标准输入逐行读取 {"prompt"}', 'read {"prompt"} lines from standard input'))
    .action(async (words: string[], { jsonl }: { jsonl?: boolean }) => {
      await session.reportNotices();
      for await (const prompt of textsFrom(words, jsonl, 'prompt')) {
        terminal.print(JSON.stringify(await call('detect', { prompt })));
      }
    });
}
