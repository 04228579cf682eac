// One module, so that the bundler keeps the service out of a command that only talks to the running app.
export { API } from '../service/api/index.ts';
export { dispatch } from '../service/api/method.ts';
export { Parts } from '../service/parts.ts';
