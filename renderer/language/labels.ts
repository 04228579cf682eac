import { useSetup } from '../api/answers.ts';
import { useLanguage } from './language.ts';

/** The rules' lines and domains, named in the window's language. A label that they lack is shown as typed. */
export function useLabels() {
  const setup = useSetup();
  const isEnglish = useLanguage() === 'en';
  const lines = setup.lines.map(({ category, shortName, englishName }) => ({
    id: category,
    label: (isEnglish && englishName) || shortName,
  }));
  const domains = setup.domains.map(({ name, englishName }) => ({
    id: name,
    label: (isEnglish && englishName) || name,
  }));
  const among = (options: typeof lines) => (id: string | null) =>
    options.find((option) => option.id === id)?.label ?? id;
  return { lines, domains, lineName: among(lines), domainName: among(domains) };
}
