import { setImmediate as nextTurn } from 'node:timers/promises';
import { Problem, type Words } from '../../platform/problem.ts';
import { today } from '../../platform/today.ts';
import { columnNamed } from '../columns.ts';
import { nameKey } from '../name-finder.ts';
import { baseIn, keyed, nameOfKey, rowNamed, rowsNamed, type Row, type Table } from '../table.ts';
import { checkDraft } from './draft.ts';
import type { ListedEdit } from './lists.ts';
import type { Edit } from './schema.ts';

type Cells = Row['cells'];

/** Why an edit cannot be applied to the registry as it is now. */
export interface Clash {
  words: Words;
  /** The cells that someone else changed. With none, the edit is impossible and cannot be forced. */
  cells: { column: string; theirs: string; mine: string }[];
}

/** `undo` is absent when the table already was as the edit wants it. */
type Outcome = { table: Table; undo?: Edit } | { clash: Clash };

const refused = (words: Words): Outcome => ({ clash: { words, cells: [] } });

const holds = (row: Row, values: Cells) =>
  Object.entries(values).every(([id, value]) => (row.cells[id] ?? '') === value);

const cellsOf = (row: Row, ids: string[]) => Object.fromEntries(ids.map((id) => [id, row.cells[id] ?? '']));

function notFound(table: Table, name: string): Words {
  const holders = rowsNamed(table, name).map(({ cells }) => cells.customer);
  if (holders.length > 0) return sharedName(name, holders);
  return {
    zh: `登记表里没有“${name}”，它可能已被改名或删除。请核对名称。`,
    en: `"${name}" is not in the registry; it may have been renamed or removed. Check the name.`,
  };
}

export const sharedName = (name: string, holders: (string | undefined)[]): Words => ({
  zh: `登记表里有不止一个甲方叫“${name}”：${holders.join('、')}。请用全名，或先在登记表里改正。`,
  en: `More than one customer in the registry is called "${name}": ${holders.join(', ')}. Use the full name, or correct the registry first.`,
});

/**
 * Readies a new edit for waiting: checks it, names columns by id, and notes what its cells hold now,
 * so that a later change to them is seen as a clash.
 */
export function prepare(table: Table, edit: Edit): Edit {
  if (edit.kind === 'putBack' || edit.kind === 'revert' || edit.kind === 'base') return edit;
  if (edit.kind === 'add') return { ...edit, values: dated(table, checked(table, undefined, edit.values)) };
  const row = rowNamed(table, edit.row);
  if (!row) throw new Problem(notFound(table, edit.row));
  if (edit.kind === 'alias') return { ...edit, row: row.key };
  if (edit.kind === 'remove') return { ...edit, row: row.key, seen: edit.seen ?? row.cells };
  // A form sends back the cells that the PM left alone too; they must not undo a colleague's change.
  const touched = Object.entries(edit.values).filter(([id, value]) => value !== edit.seen?.[id]);
  const values = checked(table, row, Object.fromEntries(touched));
  const seen = { ...cellsOf(row, ['customer', ...Object.keys(values)]), ...edit.seen };
  for (const [id, value] of Object.entries(values)) if (value === seen[id]) delete values[id];
  return { ...edit, row: row.key, values, seen };
}

/** The edit, no longer clashing with what the colleague put in its cells. */
export function insisted(edit: Edit, { cells }: Clash): Edit {
  if (edit.kind === 'base') return { ...edit, overwrite: true };
  if (edit.kind === 'alias' || edit.kind === 'putBack') return edit;
  const theirs = Object.fromEntries(cells.map((cell) => [cell.column, cell.theirs]));
  return { ...edit, seen: { ...edit.seen, ...theirs } };
}

/** The edit without the cells that clash. Undefined if nothing is left of it. */
export function yielded(edit: Edit, { cells }: Clash): Edit | undefined {
  if (!('values' in edit) || cells.length === 0) return undefined;
  const rest = Object.entries(edit.values).filter(([id]) => !cells.some(({ column }) => column === id));
  return rest.length > 0 ? { ...edit, values: Object.fromEntries(rest) } : undefined;
}

/** What an edit puts in its row, by column id. */
export function valuesOf(edit: Edit): Cells {
  if (edit.kind === 'base') return { [edit.column]: edit.value };
  if (edit.kind === 'alias') return { aliases: edit.alias };
  return edit.kind === 'remove' ? {} : edit.values;
}

function checked(table: Table, row: Row | undefined, typed: Cells): Cells {
  const { values, faults } = checkDraft(table, { row: row?.key, values: typed });
  if (faults[0]) throw new Problem(faults[0].words);
  return values;
}

function dated({ columns }: Table, values: Cells): Cells {
  if (values.createdAt || !columns.some(({ role }) => role === 'createdAt')) return values;
  return { ...values, createdAt: today() };
}

/** Applying an edit twice is the same as applying it once, so one cut short by a crash can simply be repeated. */
export function applyEdit(table: Table, edit: Edit): Outcome {
  if (edit.kind === 'add') return add(table, edit.values, edit.seen);
  if (edit.kind === 'base') return setBase(table, edit);
  if (edit.kind === 'putBack') {
    const { values: cells, text, line: formerLine, position } = edit;
    const present = table.rows.some((row) => holds(row, cells));
    return present ? { table } : insert(table, { cells, text, formerLine }, position);
  }
  const row = rowNamed(table, edit.row);
  if (!row) {
    const values = valuesOf(edit);
    const isRenamedAlready = values.customer && table.rows.some((other) => holds(other, values));
    if (isRenamedAlready || edit.kind === 'remove') return { table };
    return refused(notFound(table, ('seen' in edit && edit.seen?.customer) || edit.row));
  }
  if (edit.kind === 'remove') return remove(table, row, edit.seen ?? {});
  if (edit.kind === 'alias')
    return change(table, row, { aliases: `${row.cells.aliases ?? ''}|${edit.alias}` }, {});
  // What a cell held before goes back as it was, neither tidied nor checked.
  if (edit.kind === 'revert') return setCells(table, row, edit.values, edit.seen ?? {}, edit.text);
  return change(table, row, edit.values, edit.seen ?? {});
}

/** A table after several edits. Both maps are by id; an edit that changed nothing is in neither. */
export interface Applied {
  table: Table;
  clashes: Map<string, Clash>;
  undos: Map<string, Edit>;
}

export async function applyAll(table: Table, edits: readonly ListedEdit[]): Promise<Applied> {
  const applied: Applied = { table, clashes: new Map(), undos: new Map() };
  for (const { id, edit } of edits) {
    await nextTurn();
    const outcome = applyEdit(applied.table, edit);
    if ('clash' in outcome) applied.clashes.set(id, outcome.clash);
    else applied.table = outcome.table;
    if ('table' in outcome && outcome.undo) applied.undos.set(id, outcome.undo);
  }
  return applied;
}

/** If a colleague has added the same customer meanwhile, their row gains what it lacks. */
function add(table: Table, typed: Cells, seen?: Cells): Outcome {
  const { customer = '', createdAt: _, ...others } = typed;
  const key = nameKey(customer);
  const namesake = table.rows.find((row) => row.key === key);
  if (namesake) {
    const filled = Object.entries(others).filter(([, value]) => value);
    const blank = Object.fromEntries(filled.map(([id]) => [id, '']));
    return change(table, namesake, Object.fromEntries(filled), { ...blank, ...seen });
  }
  const { values: cells, faults } = checkDraft(table, { values: typed });
  return faults[0] ? refused(faults[0].words) : insert(table, { cells }, table.rows.length);
}

function setBase(table: Table, { row: name, column, value, overwrite }: Edit & { kind: 'base' }): Outcome {
  const first = rowNamed(table, name);
  if (!first) return add(table, dated(table, { customer: name, [column]: value }));
  const row =
    table.rows.find((other) => nameOfKey(other.key) === first.key && baseIn(other, column)) ?? first;
  const present = baseIn(row, column);
  if (present === value) return { table };
  return change(table, row, { [column]: value }, present && !overwrite ? { [column]: '' } : {});
}

function insert(table: Table, row: Omit<Row, 'key' | 'line'>, position: number): Outcome {
  const at = Math.min(position, table.rows.length);
  const next = withRows(table, table.rows.toSpliced(at, 0, { ...row, key: '', line: null }), row.cells);
  const seen = { ...Object.fromEntries(next.columns.map(({ id }) => [id, ''])), ...row.cells };
  return { table: next, undo: { kind: 'remove', row: next.rows[at]?.key ?? '', seen } };
}

function change(table: Table, row: Row, typed: Cells, seen: Cells): Outcome {
  const { values, faults } = checkDraft(table, { row: row.key, values: typed });
  return faults[0] ? refused(faults[0].words) : setCells(table, row, values, seen);
}

function setCells(table: Table, row: Row, wanted: Cells, seen: Cells, text = row.text): Outcome {
  const values = Object.fromEntries(
    Object.entries(wanted).filter(([id, value]) => value !== (row.cells[id] ?? '')),
  );
  const ids = Object.keys(values);
  if (ids.length === 0) return { table };
  const clash = clashIn(table, row, ids, seen, values);
  if (clash) return { clash };

  const at = table.rows.indexOf(row);
  const changed = {
    ...row,
    key: 'customer' in values ? '' : row.key,
    cells: { ...row.cells, ...values },
    text,
  };
  const next = withRows(table, table.rows.with(at, changed), values);
  const key = next.rows[at]?.key ?? '';
  return {
    table: next,
    undo: { kind: 'revert', row: key, values: cellsOf(row, ids), seen: values, text: row.text },
  };
}

function remove(table: Table, row: Row, seen: Cells): Outcome {
  const clash = clashIn(table, row, Object.keys(seen), seen, {});
  if (clash) return { clash };
  const position = table.rows.indexOf(row);
  return {
    table: withRows(table, table.rows.toSpliced(position, 1), {}),
    undo: { kind: 'putBack', position, values: row.cells, text: row.text, line: row.line ?? undefined },
  };
}

function clashIn({ columns }: Table, row: Row, ids: string[], seen: Cells, mine: Cells): Clash | undefined {
  const cells = ids
    .map((column) => ({ column, theirs: row.cells[column] ?? '', mine: mine[column] ?? '' }))
    .filter(({ column, theirs }) => (seen[column] ?? theirs) !== theirs);
  if (cells.length === 0) return undefined;
  const headings = cells.map(({ column }) => columnNamed(columns, column)?.heading || column).join(', ');
  const words = {
    zh: `“${row.cells.customer}”的 ${headings} 已被别人改动。请选择保留哪一个。`,
    en: `Someone else changed ${headings} of "${row.cells.customer}". Choose which to keep.`,
  };
  return { words, cells };
}

/** The table with these rows, and with a column for any role that `values` is the first to use. */
function withRows({ columns }: Table, rows: Row[], values: Cells): Table {
  const needed = Object.keys(values).flatMap((id) => (values[id] && columnNamed(columns, id)) || []);
  return { columns: [...new Set([...columns, ...needed])], rows: keyed(rows) };
}
