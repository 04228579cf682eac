import * as v from 'valibot';
import { StoredFile } from '../platform/stored-file.ts';

const PinSchema = v.object({
  kind: v.picklist(['category', 'domain', 'customer']),
  value: v.pipe(v.string(), v.nonEmpty(), v.maxLength(200)),
});

export const MarkSchema = v.object({ path: v.string(), hidden: v.boolean(), pins: v.array(PinSchema) });

const MarksSchema = v.object({
  version: v.optional(v.literal(1), 1),
  marks: v.optional(v.array(MarkSchema), () => []),
});

export type Pin = v.InferOutput<typeof PinSchema>;
export type Mark = v.InferOutput<typeof MarkSchema>;

/** The lessons that this PM has pinned or hidden. The files, which the team shares, are left alone. */
export class Marks {
  private readonly file: StoredFile<typeof MarksSchema>;

  constructor(home: string) {
    this.file = new StoredFile(home, 'marks.json', MarksSchema);
  }

  byPath(): Map<string, Mark> {
    return new Map(this.file.read().marks.map((mark) => [mark.path, mark]));
  }

  set(mark: Mark): Promise<void> {
    return this.file.update((content) => {
      content.marks = content.marks.filter(({ path }) => path !== mark.path);
      if (mark.hidden || mark.pins.length > 0) content.marks.push(mark);
    });
  }
}
