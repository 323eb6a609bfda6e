import { expose as exposeAsItIs } from 'comlink';
import { keepErrorClasses } from './workerErrors.ts';

/** A worker's last line: offers its functions to the page. */
export function expose(api: object): void {
  keepErrorClasses();
  exposeAsItIs(api);
}
