import type { Words } from '../../platform/problem.ts';
import { columnNamed } from '../columns.ts';
import { MAX_NAME_LENGTH } from '../directory.ts';
import { nameKey } from '../name-finder.ts';
import { isName, nameOfKey, rowNamed, rowsNamed, splitAliases, type Row, type Table } from '../table.ts';
import { readToken } from '../token.ts';
import type { Draft } from './schema.ts';

export interface DraftCheck {
  /** What would be saved, by column id: trimmed, aliases joined by `|`, a link reduced to its token. */
  values: Record<string, string>;
  faults: { column: string; words: Words }[];
  /** Allowed, but more often a mistake than not. */
  warning?: Words;
}

/** Checks a row as it is typed. What the row already holds passes, so an old fault never blocks another edit. */
export function checkDraft(table: Table, draft: Draft): DraftCheck {
  const own = draft.row === undefined ? undefined : rowNamed(table, draft.row);
  const values: DraftCheck['values'] = own ? {} : { customer: '' };
  const faults: DraftCheck['faults'] = [];
  for (const [name, typed] of Object.entries(draft.values)) {
    const id = columnNamed(table.columns, name)?.id;
    if (!id) faults.push({ column: name, words: noSuchColumn(table, name) });
    else values[id] = typed === own?.cells[id] ? typed : tidy(id, typed.trim());
  }
  for (const [column, value] of Object.entries(values)) {
    const words = value === own?.cells[column] ? undefined : cellFault(table, own, column, value);
    if (words) faults.push({ column, words });
  }
  return { values, faults, warning: tokenWarning(table, own, values.baseToken) };
}

function tidy(column: string, value: string): string {
  if (column === 'baseToken') return readToken(value).token ?? value;
  if (column !== 'aliases') return value;
  const aliases = splitAliases(value);
  const keys = aliases.map(nameKey);
  return aliases.filter((alias, at) => keys.indexOf(nameKey(alias)) === at).join('|');
}

function cellFault(table: Table, own: Row | undefined, column: string, value: string): Words | undefined {
  if (/[^\P{Cc}\t\r\n]|[\p{Cs}\ufffd]/u.test(value)) {
    return {
      zh: '内容里有乱码或控制字符，请重新输入。',
      en: 'The text has garbled or control characters. Retype it.',
    };
  }
  if (column === 'baseToken') return tokenFault(value);
  if (column !== 'customer' && column !== 'aliases') return undefined;
  const held = column === 'aliases' ? splitAliases(own?.cells.aliases) : [];
  return (column === 'aliases' ? splitAliases(value) : [value])
    .filter((name) => !held.includes(name))
    .map((name) => nameFault(name) ?? takenFault(table, own, name))
    .find(Boolean);
}

export function nameFault(name: string): Words | undefined {
  if (!isName(name))
    return {
      zh: '请填写名称，至少含一个文字或数字。',
      en: 'Enter a name with at least one letter or digit.',
    };
  if (name.length <= MAX_NAME_LENGTH && !/[\p{Cc}\p{Cs}\ufffd]/u.test(name)) return undefined;
  return {
    zh: `名称须是一行正常文字，最多 ${MAX_NAME_LENGTH} 个字，请修改。`,
    en: `A name is one line of plain text, at most ${MAX_NAME_LENGTH} characters long. Change it.`,
  };
}

function tokenFault(cell: string): Words | undefined {
  if (!readToken(cell).doubt) return undefined;
  return {
    zh: '这里面没有 base token。请粘贴含 /base/ 的链接，或直接填 token。',
    en: 'This holds no base token. Paste a link with /base/ in it, or the token itself.',
  };
}

function tokenWarning({ rows }: Table, own: Row | undefined, cell: string | undefined): Words | undefined {
  const { token } = readToken(cell);
  if (!token || cell === own?.cells.baseToken) return undefined;
  const other = rows.find(
    ({ key, cells }) =>
      cells.baseToken?.includes(token) &&
      readToken(cells.baseToken).token === token &&
      nameOfKey(key) !== nameOfKey(own?.key ?? ''),
  );
  return other && othersToken(other.cells.customer ?? '');
}

export const othersToken = (owner: string): Words => ({
  zh: `这个 token 已经是“${owner}”的。两个甲方共用一个 base，材料会混在一起。`,
  en: `This token already belongs to "${owner}". Two customers with one base will have their material mixed.`,
});

function takenFault(table: Table, own: Row | undefined, name: string): Words | undefined {
  const [other] = rowsNamed({ ...table, rows: table.rows.filter((row) => row !== own) }, nameKey(name));
  if (!other) return undefined;
  const owner = other.cells.customer ?? '';
  return nameKey(owner) === nameKey(name)
    ? {
        zh: `登记表里已有“${owner}”。请修改那一行，或换一个名称。`,
        en: `"${owner}" is already in the registry. Edit that row, or use another name.`,
      }
    : {
        zh: `“${name}”已是“${owner}”的别名。请先从那里删去，或换一个名称。`,
        en: `"${name}" is already an alias of "${owner}". Remove it there first, or use another name.`,
      };
}

function noSuchColumn({ columns }: Table, name: string): Words {
  const headings = columns.map(({ id, heading }) => heading || id).join(', ');
  return {
    zh: `登记表没有“${name}”这一列。现有的列：${headings}。`,
    en: `The registry has no column "${name}". Its columns are: ${headings}.`,
  };
}
