import { AutoModel, AutoTokenizer, env, mean_pooling, type Tensor } from '@huggingface/transformers';
import { MAX_TOKENS, type Model } from './models.ts';

/** Loads the model in `folder` and returns the function that turns a text into a unit vector. */
export async function loadModel(
  model: Model,
  folder: string,
  threads: number,
): Promise<(text: string) => Promise<Float32Array>> {
  env.allowRemoteModels = false;
  env.useFSCache = false;
  const [encoder, tokenizer] = await Promise.all([
    AutoModel.from_pretrained(folder, {
      dtype: 'q8',
      session_options: {
        intraOpNumThreads: threads,
        // The arena's large allocations crash Electron's processes.
        enableCpuMemArena: false,
        // An idle thread that spins takes a core from the hook that is waiting for the answer.
        extra: { session: { intra_op: { allow_spinning: '0' } } },
      },
    }),
    AutoTokenizer.from_pretrained(folder),
  ]);

  // One text at a time: on a CPU batches gain nothing, and padding would make a vector depend on its neighbours.
  return async (text) => {
    const tokens = tokenizer(model.lowerCase ? text.toLowerCase() : text, {
      truncation: true,
      max_length: MAX_TOKENS,
    });
    const { last_hidden_state: states } = (await encoder(tokens)) as { last_hidden_state: Tensor };
    const pooled = model.pooling === 'cls' ? states : mean_pooling(states, tokens.attention_mask);
    const vector = (pooled.data as Float32Array).subarray(0, model.dimensions);
    const length = Math.hypot(...vector);
    return vector.map((value) => value / length);
  };
}
