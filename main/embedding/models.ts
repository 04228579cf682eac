import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { resolveTyped } from '../platform/paths.ts';
import { resourcePath } from '../platform/program.ts';
import type { Settings } from '../settings/schema.ts';

export type ModelId = Exclude<Settings['model'], 'none'>;

export const MAX_TOKENS = 512;
export const ONNX_FILE = 'onnx/model_quantized.onnx';

export interface Model {
  /** Vectors are stored under this id: a change to what the model computes needs a new one. */
  id: ModelId;
  repository: string;
  revision: string;
  /** The files to fetch, with their SHA-256 where the revision is pinned. */
  files: Record<string, string | null>;
  dimensions: number;
  pooling: 'cls' | 'mean';
  queryPrefix: string;
  lowerCase: boolean;
  /** The cosines of an unrelated and of a very close text, which put all models on one scale. */
  cosines: { unrelated: number; close: number };
}

const READY_MADE = {
  revision: 'main',
  files: { 'config.json': null, 'tokenizer_config.json': null, 'tokenizer.json': null, [ONNX_FILE]: null },
  lowerCase: true,
};

export const MODELS: Record<ModelId, Model> = {
  'granite-97m': {
    id: 'granite-97m',
    repository: 'ibm-granite/granite-embedding-97m-multilingual-r2',
    revision: 'd0638e6c9b1f30388df3fd3187951b547c422883',
    files: {
      'config.json': 'de948b0bdc6f356afad7a84b276d8dd7e7fe10fb9add1bb5e610621c28e41ebc',
      'tokenizer.json': '4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f',
      'model.safetensors': 'f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be',
    },
    dimensions: 384,
    pooling: 'cls',
    queryPrefix: '',
    lowerCase: false,
    cosines: { unrelated: 0.72, close: 0.95 },
  },
  'bge-small-zh': {
    ...READY_MADE,
    id: 'bge-small-zh',
    repository: 'Xenova/bge-small-zh-v1.5',
    dimensions: 512,
    pooling: 'cls',
    queryPrefix: '为这个句子生成表示以用于检索相关文章：',
    cosines: { unrelated: 0.3, close: 0.8 },
  },
  'minilm-en': {
    ...READY_MADE,
    id: 'minilm-en',
    repository: 'Xenova/all-MiniLM-L6-v2',
    dimensions: 384,
    pooling: 'mean',
    queryPrefix: '',
    cosines: { unrelated: 0.05, close: 0.8 },
  },
};

/** Where models come from and where they are kept. */
export interface ModelPlaces {
  /** A hub's address, or a folder. */
  source: string;
  cache: string;
}

export const isAddress = (source: string) => /^https?:\/\//i.test(source);

export function modelPlaces(home: string, chosenSource = ''): ModelPlaces {
  const source = chosenSource || process.env.HF_ENDPOINT || 'https://huggingface.co';
  return {
    source: isAddress(source) ? source.replace(/\/+$/, '') : resolveTyped(home, source),
    cache: resolve(process.env.ECC_INTENT_MODELS || join(home, 'models')),
  };
}

/** The folder of a ready copy: bundled with the app, fetched earlier, or in the PM's own source folder. */
export function findModel({ id }: Model, { source, cache }: ModelPlaces): string | undefined {
  return [resourcePath('models'), cache, ...(isAddress(source) ? [] : [source])]
    .map((folder) => join(folder, id))
    .find((folder) => existsSync(join(folder, ONNX_FILE)));
}
