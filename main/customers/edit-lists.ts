import * as v from 'valibot';
import { StoredFile } from '../platform/stored-file.ts';
import { AnyEditSchema } from './edit-schema.ts';

const EditListSchema = v.object({
  version: v.optional(v.literal(1), 1),
  edits: v.optional(
    v.array(
      v.object({
        id: v.string(),
        registry: v.string(),
        at: v.string(),
        edit: AnyEditSchema,
        /** The hash of the file that a save of this edit was about to write. */
        savedAs: v.optional(v.string()),
        /** Why the last try at saving failed. */
        reason: v.optional(v.object({ zh: v.string(), en: v.string() })),
      }),
    ),
    () => [],
  ),
});

export type EditList = StoredFile<typeof EditListSchema>;
export type ListedEdit = v.InferOutput<typeof EditListSchema>['edits'][number];

/** Edits that are not in the registry yet, oldest first. */
export const waitingList = (home: string): EditList =>
  new StoredFile(home, 'registry-waiting.json', EditListSchema);

/** The edits that would take back the latest ones, each under the id of the one it takes back. */
export const undoList = (home: string): EditList =>
  new StoredFile(home, 'registry-undo.json', EditListSchema);

export function editsFor(list: EditList, registry: string): ListedEdit[] {
  return list.read().edits.filter((listed) => listed.registry === registry);
}
