// The arithmetic that turns a model's weights into eight-bit ones.

/** A list of rows. In a layer's weights, each row makes one output. */
export type Matrix = Float32Array[];

/** The rotation mixes runs of this many values. */
const RUN = 128;
/** Without VNNI, x86 adds two neighbouring products in 16 bits, and an input may be as large as 255. */
const MAX_PAIR = 127;

export const shapeOf = (rows: Matrix): [number, number] => [rows.length, rows[0]?.length ?? 0];

export function split(values: Float32Array, length: number): Matrix {
  return Array.from({ length: values.length / length }, (_, at) =>
    values.subarray(at * length, (at + 1) * length),
  );
}

export function joined(rows: Matrix): Float32Array {
  const [count, length] = shapeOf(rows);
  const values = new Float32Array(count * length);
  rows.forEach((row, at) => values.set(row, at * length));
  return values;
}

export function table(rows: number, columns: number, cell: (row: number, column: number) => number): Matrix {
  return Array.from({ length: rows }, (_, row) =>
    new Float32Array(columns).map((_, column) => cell(row, column)),
  );
}

export function transposed(rows: Matrix): Matrix {
  const [count, length] = shapeOf(rows);
  return table(length, count, (column, row) => rows[row]?.[column] ?? 0);
}

export function centred(vector: Float32Array): Float32Array {
  const mean = vector.reduce((sum, value) => sum + value) / vector.length;
  return vector.map((value) => value - mean);
}

/** The Walsh-Hadamard transform, which spreads an outlier over a run. It keeps lengths, and undoes itself. */
export function rotated(vector: Float32Array): Float32Array {
  const result = vector.map((value) => value / Math.sqrt(RUN));
  for (let step = 1; step < RUN; step *= 2) {
    for (let at = 0; at < result.length; at++) {
      if (at & step) continue;
      const [first, second] = [result[at] ?? 0, result[at + step] ?? 0];
      result[at] = first + second;
      result[at + step] = first - second;
    }
  }
  return result;
}

const largest = (values: Float32Array) =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-12);

/** Bytes centred on 128, with one scale for each `block` of values. */
export function inBlocks(values: Float32Array, block: number): { bytes: Uint8Array; scales: Float32Array } {
  const scales = Float32Array.from(split(values, block), (part) => largest(part) / 127);
  const bytes = new Uint8Array(values.length).map(
    (_, at) => 128 + Math.round((values[at] ?? 0) / (scales[Math.floor(at / block)] ?? 1)),
  );
  return { bytes, scales };
}

/** Signed bytes, column by column, with one scale for each row. No sum of two neighbours can overflow. */
export function byRows(rows: Matrix): { bytes: Int8Array; scales: Float32Array } {
  const withNeighbour = (row: Float32Array) => row.map((value, at) => value + (row[at ^ 1] ?? 0));
  const scales = Float32Array.from(
    rows,
    (row) => Math.max(largest(row), largest(withNeighbour(row))) / MAX_PAIR,
  );
  const steps = rows.map((row, at) => row.map((value) => Math.round(value / (scales[at] ?? 1))));
  return { bytes: new Int8Array(joined(transposed(steps))), scales };
}
