import type { Column } from './columns.ts';
import { nameKey } from './name-finder.ts';
import type { Doubt } from './doubts.ts';
import { readToken, saysNothing, withoutInvisibles } from './token.ts';

export interface Row {
  /** Made from the customer's name, so it survives sorting and other people's edits. */
  key: string;
  /** By column id. An empty cell may be absent. */
  cells: Record<string, string>;
  /** Where the row starts in the file; null until it is saved. */
  line: number | null;
  /** How the file spells the row, or once did. Saving uses it for each cell that still reads the same. */
  text?: string;
  /** On a row that is being put back, the line that it had. */
  formerLine?: number;
  /** Set when the way that it is spelled leaves its cells uncertain. */
  doubt?: Doubt['kind'];
}

/** The registry's content, apart from how the file spells it. */
export interface Table {
  columns: Column[];
  rows: Row[];
}

/** A comma splits aliases, except in `Veyra Co., Ltd.`; so does a slash, except in `A/B Labs`. */
const ALIAS_SEPARATOR =
  /[|｜、;；\r\n]|[,，](?! *(?:ltd|limited|inc|llc|llp|l\.p|co|corp|plc|gmbh)\b)|(?<![a-z\d])[/／]|[/／](?![a-z\d])/i;

/** False for a ruled line or other decoration in the column of names. */
export const isName = (text: string) => /[\p{L}\p{N}]/u.test(text);

/** The part of a row's key that it shares with its namesakes. */
export const nameOfKey = (key: string) => key.split(' ', 1)[0] ?? '';

/** Gives each row its key; a row whose key is empty is new or renamed. A name that occurs again gets a number. */
export function keyed(rows: readonly Row[]): Row[] {
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const name = row.key ? nameOfKey(row.key) : nameKey(row.cells.customer ?? '');
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const key = name && count === 1 ? name : `${name} #${count}`;
    return key === row.key ? row : { ...row, key };
  });
}

export function splitAliases(cell = ''): string[] {
  return cell
    .split(ALIAS_SEPARATOR)
    .map(withoutInvisibles)
    .filter((alias) => !saysNothing(alias));
}

export const folderIn = (cell = '') => (saysNothing(cell) ? null : cell);

/** The token or folder that a cell holds, if any. */
export const baseIn = ({ cells }: Row, column: 'baseToken' | 'baseFolder') =>
  column === 'baseToken' ? readToken(cells.baseToken).token : folderIn(cells.baseFolder);

/** True also for a cell that may stand for a base, such as a wiki link: a second one must not be offered. */
export function hasBase({ baseToken, baseFolder }: Row['cells']): boolean {
  const { token, doubt } = readToken(baseToken);
  return Boolean(token ?? doubt ?? folderIn(baseFolder));
}

/** The row with this key or name or, failing that, every row with this alias. */
export function rowsNamed({ rows }: Table, name: string): Row[] {
  const wanted = nameKey(name);
  const row = rows.find(({ key }) => key === name) ?? rows.find(({ key }) => key === wanted);
  if (row) return [row];
  const mayHold = (cell = '') => nameKey(cell).includes(wanted);
  return rows.filter(
    ({ cells }) => mayHold(cells.aliases) && splitAliases(cells.aliases).map(nameKey).includes(wanted),
  );
}

/** None for an alias that several customers share. */
export function rowNamed(table: Table, name: string): Row | undefined {
  const rows = rowsNamed(table, name);
  return new Set(rows.map(({ key }) => nameOfKey(key))).size === 1 ? rows[0] : undefined;
}
