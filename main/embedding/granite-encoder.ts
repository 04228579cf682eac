import { MAX_TOKENS } from './models.ts';
import { ELEMENT, OnnxGraph } from './onnx-graph.ts';

// The shape of granite-embedding-97m-multilingual-r2, a ModernBERT encoder. Its weights are pinned by checksum.
const WIDTH = 384;
const LAYERS = 12;
const HEADS = 12;
const GLOBAL_EVERY = 3;
const LOCAL_REACH = 64;
const ROPE_BASE = { global: 150_000, local: 160_000 };

/** Weights share a scale in blocks this long. One scale for a whole matrix loses too much to outliers. */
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

/** Eight-bit values centred on 128, with one scale for each `block` of weights. */
function quantise(weights: Float32Array, block: number): { bytes: Uint8Array; scales: Float32Array } {
  const scales = new Float32Array(weights.length / block).map((_, index) => {
    const part = weights.subarray(index * block, (index + 1) * block);
    return part.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 1e-12) / 127;
  });
  const bytes = new Uint8Array(weights.length).map(
    (_, at) => 128 + Math.round((weights[at] ?? 0) / (scales[Math.floor(at / block)] ?? 1)),
  );
  return { bytes, scales };
}

/** Splits a matrix into `count` equal runs of rows. */
function splitRows(weights: Float32Array, count: number): Float32Array[] {
  const size = weights.length / count;
  return Array.from({ length: count }, (_, index) => weights.subarray(index * size, (index + 1) * size));
}

function table(rows: number, columns: number, cell: (row: number, column: number) => number): Float32Array {
  return new Float32Array(rows * columns).map((_, at) => cell(Math.floor(at / columns), at % columns));
}

/**
 * Turns IBM's published weights into an 8-bit ONNX encoder of one text at a time, which returns the first
 * token's state. `keptTokens` are the rows of the embedding table to keep, in their new order.
 */
export function graniteEncoder(safetensors: Buffer, keptTokens: number[]): Uint8Array {
  const tensor = tensorsOf(safetensors);
  const graph = new OnnxGraph();
  const zero = graph.integers(0);

  const normalise = (state: string, name: string, output?: string) =>
    graph.apply('LayerNormalization', [state, graph.constant(tensor(name))], {}, output);

  const project = (state: string, weights: Float32Array, K = WIDTH) => {
    const N = weights.length / K;
    const { bytes, scales } = quantise(weights, BLOCK);
    const inputs = [state, graph.constant(bytes, [N, K / BLOCK, BLOCK]), graph.constant(scales)];
    return graph.apply('MatMulNBits', inputs, { K, N, bits: 8, block_size: BLOCK, accuracy_level: 4 });
  };

  const embed = (ids: string) => {
    const all = tensor('embeddings.tok_embeddings');
    const kept = new Float32Array(keptTokens.length * WIDTH);
    keptTokens.forEach((id, row) => kept.set(all.subarray(id * WIDTH, (id + 1) * WIDTH), row * WIDTH));
    const { bytes, scales } = quantise(kept, WIDTH);
    const rows = graph.apply('Gather', [graph.constant(bytes, [keptTokens.length, WIDTH]), ids]);
    const floats = graph.apply('Cast', [rows], { to: ELEMENT.Float32Array });
    const centred = graph.apply('Sub', [floats, graph.constant(Float32Array.of(128))]);
    const scale = graph.apply('Gather', [graph.constant(scales, [keptTokens.length, 1]), ids]);
    return normalise(graph.apply('Mul', [centred, scale]), 'embeddings.norm');
  };

  const rotations = (base: number) => {
    const pairs = WIDTH / HEADS / 2;
    return [Math.cos, Math.sin].map((wave) =>
      graph.constant(
        table(MAX_TOKENS, pairs, (position, pair) => wave(position / base ** (pair / pairs))),
        [MAX_TOKENS, pairs],
      ),
    );
  };

  const localMask = () => {
    const whole = table(MAX_TOKENS, MAX_TOKENS, (from, to) => (Math.abs(from - to) > LOCAL_REACH ? -1e9 : 0));
    const length = graph.apply('Shape', ['input_ids'], { start: 1 });
    const ends = graph.apply('Concat', [length, length], { axis: 0 });
    const square = graph.constant(whole, [1, 1, MAX_TOKENS, MAX_TOKENS]);
    return graph.apply('Slice', [square, graph.integers(0, 0), ends, graph.integers(2, 3)]);
  };

  const global = { waves: rotations(ROPE_BASE.global), mask: '' };
  const local = { waves: rotations(ROPE_BASE.local), mask: localMask() };

  const attend = (state: string, layer: number) => {
    const { waves, mask } = layer % GLOBAL_EVERY === 0 ? global : local;
    const input = layer === 0 ? state : normalise(state, `layers.${layer}.attn_norm`);
    const queryKeyValue = splitRows(tensor(`layers.${layer}.attn.Wqkv`), 3).map((weights, index) => {
      const projected = project(input, weights);
      return index < 2 ? graph.apply('RotaryEmbedding', [projected, zero, ...waves]) : projected;
    });
    const mixed = graph.apply('MultiHeadAttention', [...queryKeyValue, '', '', mask], { num_heads: HEADS });
    return graph.apply('Add', [state, project(mixed, tensor(`layers.${layer}.attn.Wo`))]);
  };

  const feedForward = (state: string, layer: number) => {
    const input = normalise(state, `layers.${layer}.mlp_norm`);
    const [value = '', gate = ''] = splitRows(tensor(`layers.${layer}.mlp.Wi`), 2).map((weights) =>
      project(input, weights),
    );
    const activated = graph.apply('Mul', [value, graph.apply('Sigmoid', [value])]);
    const weights = tensor(`layers.${layer}.mlp.Wo`);
    const output = project(graph.apply('Mul', [activated, gate]), weights, weights.length / WIDTH);
    return graph.apply('Add', [state, output]);
  };

  let state = embed('input_ids');
  for (let layer = 0; layer < LAYERS; layer++) {
    state = attend(state, layer);
    // After the last attention no token informs another, so only the first is carried on.
    if (layer === LAYERS - 1)
      state = graph.apply('Slice', [state, zero, graph.integers(1), graph.integers(1)]);
    state = feedForward(state, layer);
  }
  return graph.encode('input_ids', normalise(state, 'final_norm', 'last_hidden_state'));
}
