import { Problem, type Words } from '../platform/problem.ts';
import { today } from '../platform/today.ts';
import { columnNamed } from './columns.ts';
import { checkDraft } from './draft.ts';
import type { ListedEdit } from './edit-lists.ts';
import type { Edit } from './edit-schema.ts';
import { baseIn, keyed, rowNamed, type Row, type Table } from './table.ts';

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

const notFound = (name: string): Words => ({
  zh: `登记表里没有“${name}”，它可能已被改名或删除。请核对名称。`,
  en: `"${name}" is not in the registry; it may have been renamed or removed. Check the name.`,
});

/**
 * Readies a new edit for waiting: checks it, names columns by id, and notes what its cells hold now,
 * so that a later change to them is seen as a clash.
 */
export function prepare(table: Table, edit: Edit): Edit {
  if (edit.kind === 'putBack' || edit.kind === 'base') return edit;
  if (edit.kind === 'add') return { ...edit, values: dated(table, checked(table, undefined, edit.values)) };
  const row = rowNamed(table, edit.row);
  if (!row) throw new Problem(notFound(edit.row));
  if (edit.kind === 'alias') return { ...edit, row: row.key };
  if (edit.kind === 'remove') return { ...edit, row: row.key, seen: edit.seen ?? row.cells };
  // A form sends back the cells that the PM left alone too; they must not undo a colleague's change.
  const touched = Object.entries(edit.values).filter(([id, value]) => value !== edit.seen?.[id]);
  const values = checked(table, row, Object.fromEntries(touched));
  const seen = { ...cellsOf(row, Object.keys(values)), ...edit.seen };
  for (const [id, value] of Object.entries(values)) if (value === seen[id]) delete values[id];
  return { ...edit, row: row.key, values, seen };
}

/** The edit, no longer clashing with other people's changes to the cells that it sets. */
export function insisted(edit: Edit): Edit {
  if (edit.kind === 'base') return { ...edit, overwrite: true };
  return 'seen' in edit ? { ...edit, seen: {} } : edit;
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
  if (edit.kind === 'add') return add(table, edit.values);
  if (edit.kind === 'base') return setBase(table, edit);
  if (edit.kind === 'putBack') {
    const present = table.rows.some((row) => holds(row, edit.values));
    return present ? { table } : insert(table, edit.values, edit.position);
  }
  const row = rowNamed(table, edit.row);
  if (!row) {
    const renamed =
      edit.kind === 'change' && edit.values.customer && table.rows.some((other) => holds(other, edit.values));
    return renamed || edit.kind === 'remove' ? { table } : refused(notFound(edit.row));
  }
  if (edit.kind === 'remove') return remove(table, row, edit.seen ?? {});
  if (edit.kind === 'alias')
    return change(table, row, { aliases: `${row.cells.aliases ?? ''}|${edit.alias}` }, {});
  return change(table, row, edit.values, edit.seen ?? {});
}

/** The table with each listed edit applied in turn, and the clashes of those that could not be, by id. */
export function applyAll(table: Table, edits: readonly ListedEdit[]) {
  const clashes = new Map<string, Clash>();
  for (const { id, edit } of edits) {
    const outcome = applyEdit(table, edit);
    if ('clash' in outcome) clashes.set(id, outcome.clash);
    else table = outcome.table;
  }
  return { table, clashes };
}

function add(table: Table, typed: Cells): Outcome {
  const { values, faults } = checkDraft(table, { values: typed });
  const namesake = rowNamed(table, values.customer ?? '');
  const { createdAt: _, ...essentials } = values;
  if (namesake && holds(namesake, essentials)) return { table };
  return faults[0] ? refused(faults[0].words) : insert(table, values, table.rows.length);
}

function setBase(table: Table, { row: name, column, value, overwrite }: Edit & { kind: 'base' }): Outcome {
  const first = rowNamed(table, name);
  if (!first) return add(table, dated(table, { customer: name, [column]: value }));
  const row =
    table.rows.find(({ key, cells }) => key.split(' ')[0] === first.key && baseIn(cells[column])) ?? first;
  const present = baseIn(row.cells[column]);
  if (present === value) return { table };
  return change(table, row, { [column]: value }, present && !overwrite ? { [column]: '' } : {});
}

function insert(table: Table, cells: Cells, position: number): Outcome {
  const at = Math.min(position, table.rows.length);
  const next = withRows(table, table.rows.toSpliced(at, 0, { key: '', cells, line: null }), cells);
  const seen = { ...Object.fromEntries(next.columns.map(({ id }) => [id, ''])), ...cells };
  return { table: next, undo: { kind: 'remove', row: next.rows[at]?.key ?? '', seen } };
}

function change(table: Table, row: Row, typed: Cells, seen: Cells): Outcome {
  const { values: all, faults } = checkDraft(table, { row: row.key, values: typed });
  const values = Object.fromEntries(
    Object.entries(all).filter(([id, value]) => value !== (row.cells[id] ?? '')),
  );
  const ids = Object.keys(values);
  if (faults[0]) return refused(faults[0].words);
  if (ids.length === 0) return { table };
  const clash = clashIn(table, row, ids, seen, values);
  if (clash) return { clash };

  const at = table.rows.indexOf(row);
  const next = withRows(table, table.rows.with(at, { ...row, cells: { ...row.cells, ...values } }), values);
  return {
    table: next,
    undo: { kind: 'change', row: next.rows[at]?.key ?? '', values: cellsOf(row, ids), seen: values },
  };
}

function remove(table: Table, row: Row, seen: Cells): Outcome {
  const clash = clashIn(table, row, Object.keys(seen), seen, {});
  if (clash) return { clash };
  const position = table.rows.indexOf(row);
  return {
    table: withRows(table, table.rows.toSpliced(position, 1), {}),
    undo: { kind: 'putBack', position, values: row.cells },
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
