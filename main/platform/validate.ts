import * as v from 'valibot';
import { Problem } from './problem.ts';

/** Checks `input` against a schema. A failure names `source` and the first key that is wrong. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  source: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const key = v.getDotPath(issue);
  throw new Problem({
    zh: `${source} 中${key ? ` ${key} ` : '的内容'}有误，请改正：${issue.message}`,
    en: `${source}: correct ${key ? `"${key}"` : 'its content'}. ${issue.message}`,
  });
}
