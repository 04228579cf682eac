import {
  byRows,
  centred,
  inBlocks,
  joined,
  rotated,
  shapeOf,
  split,
  table,
  transposed,
  type Matrix,
} from './matrices.ts';
import { MAX_TOKENS } from './models.ts';
import { ELEMENT, OnnxGraph } from './onnx-graph.ts';

// The shape of granite-embedding-97m-multilingual-r2, a ModernBERT encoder. Its weights are pinned by checksum.
const WIDTH = 384;
const LAYERS = 12;
const HEADS = 12;
const GLOBAL_EVERY = 3;
const LOCAL_REACH = 64;
const ROPE_BASE = { global: 150_000, local: 160_000 };

/** Where an input has outliers, it and the weights share a scale only in blocks this long. */
const BLOCK = 128;

/** Looks up the bfloat16 tensors of a safetensors file by name. */
function tensorsOf(file: Buffer): (name: string) => Float32Array {
  const start = 8 + Number(file.readBigUInt64LE(0));
  const header = JSON.parse(file.toString('utf8', 8, start)) as Record<string, { data_offsets: number[] }>;
  return (name) => {
    const [from = 0, to = 0] = header[`${name}.weight`]?.data_offsets ?? [];
    const halves = new Uint16Array(file.buffer, file.byteOffset + start + from, (to - from) / 2);
    return new Float32Array(new Uint32Array(halves).map((half) => half << 16).buffer);
  };
}

/** Weights whose outputs come out centred and rotated. */
const intoState = (weights: Matrix) => transposed(transposed(weights).map(centred).map(rotated));

/**
 * Turns IBM's published weights into an 8-bit ONNX encoder of one text at a time, which returns the first
 * token's state. `keptTokens` are the rows of the embedding table to keep, in their new order.
 *
 * The state that passes from layer to layer is kept centred and rotated, and the weights make up for that. It then
 * has no outliers, so the products that read it can use one scale for all of it, which is twice as quick.
 */
export function graniteEncoder(safetensors: Buffer, keptTokens: number[]): Uint8Array {
  const tensor = tensorsOf(safetensors);
  const matrix = (name: string, inputs = WIDTH) => split(tensor(name), inputs);
  const graph = new OnnxGraph();
  const zero = graph.integers(0);
  const ones = graph.constant(new Float32Array(WIDTH).fill(1));
  const identity = table(WIDTH, WIDTH, (row, column) => Number(row === column));

  const productInBlocks = (input: string, weights: Matrix) => {
    const [N, K] = shapeOf(weights);
    const { bytes, scales } = inBlocks(joined(weights), BLOCK);
    const inputs = [input, graph.constant(bytes, [N, K / BLOCK, BLOCK]), graph.constant(scales)];
    return graph.apply('MatMulNBits', inputs, { K, N, bits: 8, block_size: BLOCK, accuracy_level: 4 });
  };

  /** For an input without outliers. */
  const quickProduct = (input: string, weights: Matrix) => {
    const { bytes, scales } = byRows(weights);
    const constants = [graph.constant(bytes, shapeOf(weights).reverse()), graph.constant(scales)];
    return graph.apply('DynamicQuantizeMatMul', [input, ...constants]);
  };

  /** A layer norm of the state, whose gains go into the weights of whatever reads it. */
  const normalised = (state: string, norm: string) => {
    const gains = tensor(norm);
    return {
      input: graph.apply('SimplifiedLayerNormalization', [state, ones]),
      adapted: (weights: Matrix) =>
        weights.map((row) => rotated(row.map((weight, at) => weight * (gains[at] ?? 0)))),
    };
  };

  /** Makes products with the normalised state. */
  const reader = (state: string, norm: string) => {
    const { input, adapted } = normalised(state, norm);
    return (weights: Matrix) => quickProduct(input, adapted(weights));
  };

  const embed = (ids: string) => {
    const all = matrix('embeddings.tok_embeddings');
    const { bytes, scales } = inBlocks(joined(keptTokens.flatMap((id) => all[id] ?? [])), WIDTH);
    const rows = graph.apply('Gather', [graph.constant(bytes, [keptTokens.length, WIDTH]), ids]);
    const floats = graph.apply('Cast', [rows], { to: ELEMENT.Float32Array });
    const signed = graph.apply('Sub', [floats, graph.constant(Float32Array.of(128))]);
    const scale = graph.apply('Gather', [graph.constant(scales, [keptTokens.length, 1]), ids]);
    const gains = graph.constant(tensor('embeddings.norm'));
    return graph.apply('LayerNormalization', [graph.apply('Mul', [signed, scale]), gains]);
  };

  const constant = (rows: Matrix, ...outer: number[]) =>
    graph.constant(joined(rows), [...outer, ...shapeOf(rows)]);

  const waves = (base: number) => {
    const pairs = WIDTH / HEADS / 2;
    return [Math.cos, Math.sin].map((wave) =>
      constant(table(MAX_TOKENS, pairs, (position, pair) => wave(position / base ** (pair / pairs)))),
    );
  };

  const localMask = () => {
    const whole = table(MAX_TOKENS, MAX_TOKENS, (from, to) => (Math.abs(from - to) > LOCAL_REACH ? -1e9 : 0));
    const length = graph.apply('Shape', ['input_ids'], { start: 1 });
    const ends = graph.apply('Concat', [length, length], { axis: 0 });
    return graph.apply('Slice', [constant(whole, 1, 1), graph.integers(0, 0), ends, graph.integers(2, 3)]);
  };

  const global = { positions: waves(ROPE_BASE.global), mask: '' };
  const local = { positions: waves(ROPE_BASE.local), mask: localMask() };

  const attend = (read: (weights: Matrix) => string, layer: number) => {
    const { positions, mask } = layer % GLOBAL_EVERY === 0 ? global : local;
    const weights = matrix(`layers.${layer}.attn.Wqkv`);
    const queryKeyValue = [0, 1, 2].map((part) => {
      const projected = read(weights.slice(part * WIDTH, (part + 1) * WIDTH));
      return part < 2 ? graph.apply('RotaryEmbedding', [projected, zero, ...positions]) : projected;
    });
    const mixed = graph.apply('MultiHeadAttention', [...queryKeyValue, '', '', mask], { num_heads: HEADS });
    return quickProduct(mixed, intoState(matrix(`layers.${layer}.attn.Wo`)));
  };

  const feedForward = (state: string, layer: number) => {
    const read = reader(state, `layers.${layer}.mlp_norm`);
    const weights = matrix(`layers.${layer}.mlp.Wi`);
    const inner = weights.length / 2;
    const [value, gate] = [read(weights.slice(0, inner)), read(weights.slice(inner))];
    const activated = graph.apply('Mul', [value, graph.apply('Sigmoid', [value])]);
    return productInBlocks(
      graph.apply('Mul', [activated, gate]),
      intoState(matrix(`layers.${layer}.mlp.Wo`, inner)),
    );
  };

  const embedded = embed('input_ids');
  let state = graph.apply('MatMul', [embedded, constant(identity.map(centred).map(rotated))]);
  for (let layer = 0; layer < LAYERS; layer++) {
    // The first layer has no norm of its own.
    const read =
      layer === 0
        ? (weights: Matrix) => productInBlocks(embedded, weights)
        : reader(state, `layers.${layer}.attn_norm`);
    state = graph.apply('Add', [state, attend(read, layer)]);
    // After the last attention no token informs another, so only the first is carried on.
    if (layer === LAYERS - 1)
      state = graph.apply('Slice', [state, zero, graph.integers(1), graph.integers(1)]);
    state = graph.apply('Add', [state, feedForward(state, layer)]);
  }
  const { input, adapted } = normalised(state, 'final_norm');
  const unrotated = graph.apply(
    'MatMul',
    [input, constant(transposed(adapted(identity)))],
    {},
    'last_hidden_state',
  );
  return graph.encode('input_ids', unrotated);
}
