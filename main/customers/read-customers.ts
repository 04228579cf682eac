import { setImmediate as nextTurn } from 'node:timers/promises';
import { packDirectory, type Customer, type PackedDirectory } from './directory.ts';
import { nameKey } from './name-finder.ts';
import type { Doubt } from './doubts.ts';
import { folderIn, isName, nameOfKey, splitAliases, type Row, type Table } from './table.ts';
import { readToken, withoutInvisibles } from './token.ts';

const ROWS_PER_TURN = 1000;

const SUM_ROW = /^(?:合计|总计|小计|(?:grand|sub)?total):?$/;
/** Two groups of digits tell ECC-2026-014 from GPT-4 or ISO-9001. Under a heading that says so, one will do. */
const PROJECT_NUMBER = /\b(?:[A-Z]{1,12}-){0,2}[A-Z]{1,12}-?\d{2,}(?:-\d+)+\b/g;
const ANY_NUMBER = /\b(?:[A-Z]{1,12}-){0,2}[A-Z]{1,12}-?\d{2,}(?:-\d+)*\b/g;
const MAIL_DOMAIN =
  /(?<=@|邮箱[: ]?)(?!(?:QQ|163|126|139|SINA|SOHU|FOXMAIL|GMAIL|OUTLOOK|HOTMAIL|ICLOUD|YAHOO|ALIYUN)\.)[A-Z\d-]+(?:\.[A-Z\d-]+)+(?![\w.@-])/g;
const OUR_PEOPLE = /pm|负责|我方|销售|owner/i;
const PROJECT_HEADING = /(?:项目|合同)编?号|project.?(?:no|number|id|code)/i;

interface Entry {
  customer: Customer;
  lines: number[];
}

/** After a save, the editor and each reader ask for the same table's. */
const directories = new WeakMap<Table, Promise<PackedDirectory>>();

export function directoryOf(table: Table): Promise<PackedDirectory> {
  const pack = async () => {
    const { customers, doubts } = await readCustomers(table);
    await nextTurn();
    const packed = packDirectory(customers, doubts);
    await nextTurn();
    return packed;
  };
  const directory = directories.get(table) ?? pack();
  directories.set(table, directory);
  return directory;
}

/**
 * The customers that the rows stand for, and what is doubtful about them. Rows with the same name are one
 * customer, since scripts append a row rather than fill one in. With different tokens they may be two companies.
 */
export async function readCustomers({ rows }: Table): Promise<{ customers: Customer[]; doubts: Doubt[] }> {
  const byName = new Map<string, Entry[]>();
  const doubts: Doubt[] = [];
  for (const [at, row] of rows.entries()) {
    if (at % ROWS_PER_TURN === 0) await nextTurn();
    const customer = customerIn(row);
    const lines = row.line === null ? [] : [row.line];
    const kind = row.doubt ?? (customer && readToken(row.cells.baseToken).doubt);
    if (kind) doubts.push({ kind, lines, customers: customer ? [customer.customer] : [] });
    if (!customer) continue;

    const namesakes = byName.get(nameOfKey(row.key)) ?? [];
    const same = namesakes.find((entry) => !differInToken(entry.customer, customer));
    if (same)
      Object.assign(same, { customer: merged(same.customer, customer), lines: [...same.lines, ...lines] });
    else byName.set(nameOfKey(row.key), [...namesakes, { customer, lines }]);
  }
  await nextTurn();
  const entries = [...byName.values()].flat();
  const namesOf = ({ customer, aliases }: Customer) => [customer, ...aliases].map(nameKey);
  return {
    customers: entries.map(({ customer }) => customer),
    doubts: [
      ...doubts,
      ...shared('sharedName', entries, namesOf),
      ...shared('sharedToken', entries, ({ baseToken }) => (baseToken ? [baseToken] : [])),
    ],
  };
}

function customerIn({ key, cells: all, doubt }: Row): Customer | undefined {
  const customer = withoutInvisibles(all.customer ?? '');
  if (!isName(customer)) return undefined;
  if (SUM_ROW.test(nameOfKey(key)) && !all.baseToken && !all.baseFolder && !all.createdAt) return undefined;
  // Cells that swallowed other rows hold other customers' names, numbers and tokens.
  const cells = doubt === 'swallowed' ? {} : all;
  return {
    customer,
    aliases: [...new Set(splitAliases(cells.aliases))],
    baseToken: doubt && doubt !== 'cutShort' ? null : readToken(cells.baseToken).token,
    baseFolder: folderIn(cells.baseFolder),
    projects: [...new Set(Object.entries(cells).flatMap(projectsIn))],
  };
}

function projectsIn([column, cell]: [string, string]): string[] {
  const plain = cell.normalize('NFKC').replace(/[‐–—]/g, '-').toUpperCase();
  const domains = OUR_PEOPLE.test(column) ? [] : (plain.match(MAIL_DOMAIN) ?? []);
  return [...(plain.match(PROJECT_HEADING.test(column) ? ANY_NUMBER : PROJECT_NUMBER) ?? []), ...domains];
}

const differInToken = (a: Customer, b: Customer) => a.baseToken && b.baseToken && a.baseToken !== b.baseToken;

const merged = (first: Customer, later: Customer): Customer => ({
  customer: first.customer,
  aliases: [...new Set([...first.aliases, ...later.aliases])],
  baseToken: first.baseToken ?? later.baseToken,
  baseFolder: first.baseFolder ?? later.baseFolder,
  projects: [...new Set([...first.projects, ...later.projects])],
});

/** A doubt for each value that more than one customer has. */
function shared(kind: Doubt['kind'], entries: Entry[], valuesOf: (customer: Customer) => string[]): Doubt[] {
  const holders = new Map<string, Entry[]>();
  for (const entry of entries) {
    for (const value of new Set(valuesOf(entry.customer))) {
      const group = holders.get(value);
      if (group) group.push(entry);
      else holders.set(value, [entry]);
    }
  }
  return [...holders.values()]
    .filter((group) => group.length > 1)
    .map((group) => ({
      kind,
      lines: group.flatMap(({ lines }) => lines),
      customers: group.map(({ customer }) => customer.customer),
    }));
}
