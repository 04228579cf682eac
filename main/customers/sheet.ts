import { CsvError, parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { decode } from '../platform/decode.ts';
import { Problem } from '../platform/problem.ts';
import type { Settings } from '../settings/schema.ts';
import { readCell } from './cells.ts';
import { columnsOf } from './columns.ts';
import { EMPTY_TABLE, keyed, type Table } from './table.ts';

export const LINE_END = /\r\n|\n|\r/g;

const SEPARATORS = [',', ';', '\t', '，'];
const MAX_RECORDS_ABOVE_HEADER = 50;
const MAX_COLUMNS = 500;
const NEW_FILE = Buffer.from(`\ufeff${EMPTY_TABLE.columns.map(({ heading }) => heading).join(',')}\r\n`);

/** One CSV record, on the lines from `line` up to but not including `nextLine`. */
export interface CsvRecord {
  fields: string[];
  line: number;
  nextLine: number;
}

/** The registry's table, with what is needed to write it back the way it was written. */
export interface Sheet {
  bytes: Buffer;
  encoding: string;
  separator: string;
  header: CsvRecord;
  /** The records under the header. */
  records: CsvRecord[];
  table: Table;
}

export type RegistrySettings = Pick<Settings, 'registry' | 'registryEncoding'>;

const countLineEnds = (text: string) => text.match(LINE_END)?.length ?? 0;

/** A save meets the same bytes three times: as it checks its work, as it rereads the file, and at the next save. */
let latest: { sheet: WeakRef<Sheet>; encoding: string } | undefined;

/** No bytes, or only blank ones, read as a new file. */
export function parseSheet(bytes: Buffer, settings: RegistrySettings): Sheet {
  const known = latest?.encoding === settings.registryEncoding ? latest.sheet.deref() : undefined;
  if (known?.bytes.equals(bytes)) return known;
  const sheet = parseAfresh(bytes, settings);
  latest = { sheet: new WeakRef(sheet), encoding: settings.registryEncoding };
  return sheet;
}

function parseAfresh(bytes: Buffer, settings: RegistrySettings): Sheet {
  const { registry: path } = settings;
  const { text, encoding } = textOf(bytes, settings);
  if (!text.trim()) return parseAfresh(NEW_FILE, { registry: path, registryEncoding: 'auto' });

  const { separator, header } = findHeader(text, path);
  const all = readRecords(withoutBlankTail(text), separator);
  if (all.brokenAt) throw unpairedQuote(path, all.brokenAt);
  const records = all.records.filter(({ line }) => line > header.line);
  const width = records.reduce((most, record) => Math.max(most, widthOf(record)), widthOf(header));
  if (width > MAX_COLUMNS) {
    throw new Problem({
      zh: `${path} 超过 ${MAX_COLUMNS} 列的上限，请删去多余的列。`,
      en: `${path} is over the limit of ${MAX_COLUMNS} columns. Delete those that are not needed.`,
    });
  }

  const columns = columnsOf(Array.from({ length: width }, (_, at) => readCell(header.fields[at])));
  const repeatsHeader = ({ fields }: CsvRecord) => fields.every((field, at) => field === header.fields[at]);
  const rows = records
    .filter((record) => widthOf(record) > 0 && !repeatsHeader(record))
    .map(({ fields, line }) => ({
      line,
      cells: Object.fromEntries(
        columns.slice(0, fields.length).map(({ id }, at) => [id, readCell(fields[at])]),
      ),
    }));
  return { bytes, encoding, separator, header, records, table: { columns, rows: keyed(rows) } };
}

const widthOf = ({ fields }: CsvRecord) => fields.findLastIndex((field) => field.trim()) + 1;

function textOf(bytes: Buffer, { registry: path, registryEncoding }: RegistrySettings) {
  const decoded = decode(bytes, registryEncoding === 'auto' ? undefined : registryEncoding);
  if (!decoded) {
    throw new Problem({
      zh: `无法把 ${path} 读成文本。请在 Excel 或 WPS 中另存为“CSV UTF-8”，或在设置中指定它的编码。`,
      en: `${path} cannot be read as text. Save it as "CSV UTF-8" in Excel or WPS, or name its encoding in Settings.`,
    });
  }
  const encoding = decoded.encoding.toLowerCase();
  // U+FFFD stands for bytes that did not decode, unless the file itself spells one.
  const spelled = bytes.includes(Buffer.from(iconv.encode('\ufffd', encoding, { addBOM: false })));
  const garbled = (spelled ? ['\0'] : ['\0', '\ufffd']).map((character) => decoded.text.indexOf(character));
  const garbledAt = garbled.find((at) => at >= 0);
  if (garbledAt !== undefined) {
    const line = countLineEnds(decoded.text.slice(0, garbledAt)) + 1;
    throw new Problem({
      zh: `${path} 第 ${line} 行按 ${encoding} 读出了乱码。请重新输入这一行，或在设置中改正编码。`,
      en: `${path} is garbled at line ${line} when read as ${encoding}. Retype that line, or correct the encoding in Settings.`,
    });
  }
  return { text: decoded.text, encoding };
}

/** Excel can save a million empty rows under a formatted column. */
function withoutBlankTail(text: string): string {
  let end = text.length;
  while (end > 0 && ' ,;\t\r\n'.includes(text.charAt(end - 1))) end--;
  const lineEnd = text.slice(end).search(LINE_END);
  return lineEnd < 0 ? text : text.slice(0, end + lineEnd);
}

/** The records up to the first that is broken, and the line where that one starts. */
function readRecords(text: string, separator: string, to?: number) {
  const records: CsvRecord[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
      to,
      on_record: (fields: string[]) => {
        const nextLine = line + 1 + countLineEnds(fields.join());
        records.push({ fields, line, nextLine });
        line = nextLine;
        return null;
      },
    });
    return { records };
  } catch (error) {
    if (error instanceof CsvError) return { records, brokenAt: line };
    throw error;
  }
}

/** The header is the first record with a customer column and the most headings that we know. */
function findHeader(text: string, path: string): { separator: string; header: CsvRecord } {
  const readings = SEPARATORS.map((separator) => ({
    separator,
    ...readRecords(text, separator, MAX_RECORDS_ABOVE_HEADER + 1),
  }));
  const [best] = readings
    .flatMap(({ separator, records }) =>
      records.map((header) => ({ separator, header, fit: headerFit(header) })),
    )
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit || a.header.line - b.header.line);
  if (best) return best;

  const first = readings[0]?.records.find((record) => widthOf(record) > 0);
  if (!first && readings[0]?.brokenAt) throw unpairedQuote(path, readings[0].brokenAt);
  throw new Problem({
    zh: `${path} 中找不到甲方列。请在数据上方加一行表头，把甲方名称那一列叫作 customer、甲方或客户名称。`,
    en: `${path} has no customer column. Put a header row above the data, and call the column of names customer, 甲方 or 客户名称.`,
  });
}

function headerFit({ fields }: CsvRecord): number {
  const headings = fields.slice(0, MAX_COLUMNS).filter((field) => field.trim());
  const roles = columnsOf(headings).flatMap(({ role }) => role ?? []);
  // A title can be the single word 客户, so a row of several headings beats it.
  return roles.includes('customer') ? roles.length + (headings.length > 1 ? 1 : 0) : 0;
}

function unpairedQuote(path: string, line: number): Problem {
  return new Problem({
    zh: `${path} 第 ${line} 行的引号（"）不成对。请用记事本改正这一行。`,
    en: `${path} has an unpaired quotation mark (") at line ${line}. Correct that line in a text editor.`,
  });
}
