import type { Command } from 'commander';
import type { Edit } from '../customers/edit-schema.ts';
import type { EditResult } from '../customers/registry-editor.ts';
import { Problem } from '../platform/problem.ts';
import type { Session } from './session.ts';
import type { Terminal } from './terminal.ts';

interface RowOptions {
  name?: string;
  token?: string;
  notes?: string;
  alias?: string[];
  set?: string[];
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function addCustomerCommands(program: Command, { terminal, call }: Session): void {
  const { say } = terminal;
  const customers = program
    .command('customers')
    .description(say('查看和修改甲方登记表', 'read and edit the registry'));
  const rowCommand = (usage: string, description: string) =>
    customers
      .command(usage)
      .description(description)
      .option('--token <token>', say('base token，或 /base/ 链接', 'the base token, or a /base/ link'))
      .option('--alias <alias>', say('添加别名，可重复', 'add an alias; may be repeated'), collect)
      .option('--notes <text>', say('备注', 'notes'))
      .option(
        '--set <column=value>',
        say('设置任意一列，可重复', 'set any column; may be repeated'),
        collect,
      );
  const apply = async (edit: Extract<Edit, { kind: 'add' | 'change' | 'alias' | 'remove' }>) =>
    reportEdit(terminal, await call('editRegistry', edit));

  customers
    .command('list')
    .description(say('列出甲方', 'list the customers'))
    .option('--json', say('输出 JSON，含 token', 'print JSON, with tokens'))
    .action(async ({ json }: { json?: boolean }) => {
      const { customers: known, problem } = await call('customers');
      if (problem)
        terminal.note(say('用的是上次读到的副本：', 'Using the last good copy: ') + terminal.pick(problem));
      const records = known.map(({ customer, aliases, baseToken }) => ({ customer, aliases, baseToken }));
      const lines = known.map(({ customer, aliases, baseToken, baseFolder }) =>
        [customer, aliases.join('|'), baseToken ? `${baseToken.slice(0, 4)}…` : (baseFolder ?? '')].join(
          '\t',
        ),
      );
      if (json) terminal.print(JSON.stringify(records));
      else if (known.length > 0) terminal.print(lines.join('\n'));
      else terminal.note(say('登记表里还没有甲方。', 'The registry has no customers yet.'));
    });

  rowCommand('add <name>', say('添加甲方', 'add a customer')).action((name: string, options: RowOptions) => {
    const aliases = options.alias && { aliases: options.alias.join('|') };
    return apply({ kind: 'add', values: { ...cellsOf({ ...options, name }), ...aliases } });
  });

  rowCommand('edit <name>', say('修改甲方', 'change a customer'))
    .option('--name <name>', say('改名', 'rename'))
    .action(async (row: string, options: RowOptions) => {
      const values = cellsOf(options);
      const hasCells = Object.keys(values).length > 0;
      if (!hasCells && !options.alias) {
        throw new Problem({ zh: '请指出要改什么，见 --help。', en: 'Say what to change; see --help.' });
      }
      if (hasCells) await apply({ kind: 'change', row, values });
      if (options.alias)
        await apply({ kind: 'alias', row: values.customer ?? row, alias: options.alias.join('|') });
    });

  customers
    .command('remove <name>')
    .description(say('删除甲方', 'remove a customer'))
    .action((row: string) => apply({ kind: 'remove', row }));

  customers
    .command('undo')
    .description(say('撤销上一次修改', 'take back the last edit'))
    .action(async () => reportEdit(terminal, await call('undoRegistryEdit')));
}

function cellsOf({ name, token, notes, set = [] }: RowOptions): Record<string, string> {
  const others = set.map((pair) => {
    const at = pair.indexOf('=');
    if (at > 0) return [pair.slice(0, at), pair.slice(at + 1)];
    throw new Problem({ zh: `--set ${pair} 应写成 列名=值。`, en: `Write --set ${pair} as column=value.` });
  });
  const named = Object.entries({ customer: name, baseToken: token, notes }).filter(
    ([, value]) => value !== undefined,
  );
  return Object.fromEntries([...named, ...others]) as Record<string, string>;
}

export function reportEdit(terminal: Terminal, result: EditResult): void {
  if (result.status === 'clash') throw new Problem(result.clash.words);
  if (result.status === 'waiting') terminal.note(result.reason);
  terminal.print(
    result.status === 'saved'
      ? terminal.say('已保存。', 'Saved.')
      : terminal.say('等待保存。', 'Waiting to be saved.'),
  );
}
