import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Column } from '../../main/customers/columns.ts';
import type { Answer } from '../api/call.ts';

export type Row = Answer<'registry'>['rows'][number];

export interface Sorting {
  column: string;
  direction: 'ascending' | 'descending';
}

export const searchKey = (text: string) => text.normalize('NFKC').toLowerCase().trim();

/** Chinese sorts by pinyin. Empty cells go last, whichever the direction. */
function sorted(rows: Row[], { column, direction }: Sorting): Row[] {
  const collator = new Intl.Collator('zh', { numeric: true });
  const sign = direction === 'ascending' ? 1 : -1;
  return rows.toSorted(({ cells: { [column]: a = '' } }, { cells: { [column]: b = '' } }) =>
    a && b ? sign * collator.compare(a, b) : Number(!a) - Number(!b),
  );
}

/** The rows that hold every word of the query, in the file's order unless they are sorted. */
export function useShownRows(rows: Row[] | undefined, query: string, sorting?: Sorting): Row[] {
  const isSearching = query !== '';
  const ordered = useMemo(() => (rows && sorting ? sorted(rows, sorting) : (rows ?? [])), [rows, sorting]);
  const texts = useMemo(
    () => (isSearching ? ordered.map(({ cells }) => searchKey(Object.values(cells).join('\n'))) : undefined),
    [ordered, isSearching],
  );
  return useMemo(() => {
    const words = searchKey(query).split(/\s+/);
    return texts ? ordered.filter((_, at) => words.every((word) => texts[at]?.includes(word))) : ordered;
  }, [ordered, texts, query]);
}

/** A column keeps the heading that people gave it. One written for scripts, such as `base_token`, is put in words. */
export function useColumnName(): (column: Column) => string {
  const { t } = useTranslation();
  return ({ id, heading, role }) =>
    role && /^[a-z_]*$/.test(heading) ? t(`customers.${role}`) : heading || id;
}
