import type { RecoveryCopy } from './host.ts';

// A browser's own storage belongs to one port, so `manikin --browser` keeps a second recovery copy on disk:
//   GET ROUTE: a ServedCopies        PUT ROUTE/ID: a form of "update" and the added parts
//   GET ROUTE/ID: a form of parts    DELETE ROUTE/ID: removes a copy; with "?discard", on other ports too

export const RECOVERY_ROUTE = '/recovery/';

/** Every request has this header. Another site's page cannot send it. */
export const RECOVERY_HEADER = 'x-manikin-recovery';

/** The server adds a `meta` of this name to the page. It lists the page's files, with spaces between. */
export const SERVED_META = 'manikin-files';

export interface ServedCopies {
  readonly copies: readonly RecoveryCopy[];
  /** When each copy was discarded, in ms since 1970, by id. */
  readonly discarded: Readonly<Record<string, number>>;
}
