import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { Problem } from '../platform/problem.ts';
import { writeCell } from './cells.ts';
import { LINE_END, parseSheet, type CsvRecord, type RegistrySettings, type Sheet } from './sheet.ts';
import type { Row, Table } from './table.ts';

/** The sheet's bytes, changed to hold `table`. Rows and cells that are the same are copied, not spelled anew. */
export function rewrite(sheet: Sheet, table: Table, settings: RegistrySettings): Buffer {
  const file = new Lines(sheet);
  const { header, separator } = sheet;
  const records = new Map(sheet.records.map((record) => [record.line, record]));
  const originals = new Map(sheet.table.rows.map((row) => [row.line, row]));
  const width = Math.max(header.fields.length, table.columns.length);

  const newHeadings = table.columns.map(({ heading }, at) => (sheet.table.columns[at] ? undefined : heading));
  if (table.columns.length > sheet.table.columns.length) file.setCells(header, newHeadings);

  let previous = header;
  for (const row of table.rows) {
    const original = originals.get(row.line);
    const record = records.get(row.line ?? 0);
    originals.delete(row.line);
    if (!original || !record) {
      const values = Array.from({ length: width }, (_, at) => row.cells[table.columns[at]?.id ?? ''] ?? '');
      file.insertAfter(previous, values.map(writeCell).join(separator));
      continue;
    }
    previous = record;
    const changes = table.columns.map(({ id }) =>
      sameCell(row, original, id) ? undefined : (row.cells[id] ?? ''),
    );
    if (changes.some((value) => value !== undefined)) file.setCells(record, changes);
  }
  for (const record of sheet.records) if (originals.has(record.line)) file.replace(record, Buffer.of());

  let bytes = file.toBytes();
  // Plain ASCII has no encoding yet, and without a BOM Excel would garble the first Chinese row.
  if (
    settings.registryEncoding === 'auto' &&
    isAscii(sheet.bytes) &&
    !isAscii(bytes) &&
    sheet.encoding === 'utf-8'
  ) {
    bytes = Buffer.concat([Buffer.from('\ufeff'), bytes]);
  }
  checkReadsBack(bytes, table, settings);
  return bytes;
}

/** A whole new file that holds `table`. */
export function writeAfresh({ columns, rows }: Table, { registryEncoding }: RegistrySettings): Buffer {
  const records = [
    columns.map(({ heading }) => heading),
    ...rows.map(({ cells }) => columns.map(({ id }) => cells[id] ?? '')),
  ];
  const text = records.map((values) => `${values.map(writeCell).join(',')}\r\n`).join('');
  return Buffer.from(
    iconv.encode(text, registryEncoding === 'auto' ? 'utf-8' : registryEncoding, { addBOM: true }),
  );
}

const sameCell = (a: Row, b: Row | undefined, id: string) => (a.cells[id] ?? '') === (b?.cells[id] ?? '');

function checkReadsBack(bytes: Buffer, table: Table, settings: RegistrySettings): void {
  const { rows } = parseSheet(bytes, settings).table;
  const intact = (row: Row, at: number) => table.columns.every(({ id }) => sameCell(row, rows[at], id));
  if (rows.length === table.rows.length && table.rows.every(intact)) return;
  throw new Problem({
    zh: `保存后 ${settings.registry} 将无法原样读回，所以没有保存。请在设置中指定它的编码，或放弃这次修改。`,
    en: `${settings.registry} would not read back as written, so it was not saved. Name its encoding in Settings, or discard the edit.`,
  });
}

/** A file as the bytes of each of its lines, because decoding and encoding again does not always give them back. */
class Lines {
  private readonly bom: Buffer;
  private readonly lines: Buffer[];
  private readonly newline: string;
  private readonly inserted = new Map<number, string[]>();

  constructor(private readonly sheet: Sheet) {
    const { bytes, encoding } = sheet;
    const mark = this.encode('\ufeff');
    this.bom = bytes.subarray(0, bytes.indexOf(mark) === 0 ? mark.length : 0);

    const body = bytes.subarray(this.bom.length);
    const unitBytes = this.encode('\n').length;
    const ends = [
      ...iconv.decode(body, unitBytes === 1 ? 'latin1' : encoding, { stripBOM: false }).matchAll(LINE_END),
    ];
    const starts = [0, ...ends.map((end) => (end.index + end[0].length) * unitBytes)];
    this.lines = starts.map((start, at) => body.subarray(start, starts[at + 1]));
    this.newline = (ends[sheet.header.nextLine - 2] ?? ends[0])?.[0] ?? '\r\n';
  }

  /** Sets the cells for which `values` has a value. */
  setCells(record: CsvRecord, values: readonly (string | undefined)[]): void {
    const { separator } = this.sheet;
    const text = iconv.decode(
      Buffer.concat(this.lines.slice(record.line - 1, record.nextLine - 1)),
      this.sheet.encoding,
    );
    const ending = /\r?\n$|\r$/.exec(text)?.[0] ?? '';
    // A field that holds n separators was written as n + 1 pieces.
    const pieces = text.slice(0, text.length - ending.length).split(separator);
    const written = record.fields.map((field) =>
      pieces.splice(0, field.split(separator).length).join(separator),
    );
    values.forEach(
      (value, at) => (written[at] = value === undefined ? (written[at] ?? '') : writeCell(value)),
    );
    this.replace(record, this.encode(written.join(separator) + ending));
  }

  replace({ line, nextLine }: CsvRecord, bytes: Buffer): void {
    this.lines.fill(Buffer.of(), line - 1, nextLine - 1);
    this.lines[nextLine - 2] = bytes;
  }

  insertAfter({ nextLine }: CsvRecord, text: string): void {
    this.inserted.set(nextLine - 2, [...(this.inserted.get(nextLine - 2) ?? []), text]);
  }

  toBytes(): Buffer {
    const parts = this.lines.flatMap((line, at) => {
      const added = this.inserted.get(at);
      if (!added) return line;
      const missingEnd = at === this.lines.length - 1 ? this.newline : '';
      return [line, this.encode(missingEnd + added.join(this.newline) + this.newline)];
    });
    return Buffer.concat([this.bom, ...parts]);
  }

  private encode(text: string): Buffer {
    return Buffer.from(iconv.encode(text, this.sheet.encoding, { addBOM: false }));
  }
}
