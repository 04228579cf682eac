/** Windows programs do not start without these. */
const SYSTEM_VARIABLES = ['PATH', 'PATHEXT', 'SystemRoot', 'ComSpec', 'ProgramFiles', 'TEMP'];

/** Built from nothing, so that no variable of the developer's leads to their own folders. */
export function environmentWith(env: Record<string, string>): Record<string, string> {
  const system = SYSTEM_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { ...Object.fromEntries(system), ...env };
}
