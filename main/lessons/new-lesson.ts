import * as v from 'valibot';

const text = (maxLength: number) => v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(maxLength));
const oneLine = v.pipe(
  text(100),
  v.transform((typed) => typed.replace(/\s+/g, ' ')),
);

export const NewLessonSchema = v.object({
  title: oneLine,
  happened: text(10_000),
  next: text(10_000),
  category: v.nullish(oneLine),
  domain: v.nullish(oneLine),
  /** The lesson is confidential to this customer unless `shared`. */
  customer: v.nullish(oneLine),
  shared: v.optional(v.boolean(), false),
});

export type NewLesson = v.InferOutput<typeof NewLessonSchema>;
