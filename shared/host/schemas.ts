import * as z from 'zod/mini';
import type { HostCalls, MenuItem } from './host.ts';

const text = z.string().check(z.maxLength(4096));
const handle = z.string().check(z.regex(/^[0-9a-f]{32}$/));
/** Becomes a file name in the app's own folder. */
const identifier = z.string().check(z.regex(/^[0-9a-z][0-9a-z-]{0,63}$/));
const bytes = z.instanceof(Uint8Array);
const filters = z.array(z.object({ name: text, extensions: z.array(z.string().check(z.regex(/^[0-9a-z]+$/i))) }));

const menuItem: z.ZodMiniType<MenuItem> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('separator') }),
    z.object({ kind: z.literal('submenu'), label: z.string(), items: z.array(menuItem) }),
    z.object({
      kind: z.literal('command'),
      id: text,
      label: z.string(),
      enabled: z.boolean(),
      checked: z.optional(z.boolean()),
      accelerator: z.optional(text),
    }),
  ]),
);

const recoveryUpdate = z.object({
  added: z.record(identifier, bytes),
  parts: z.array(identifier),
  handles: z.array(handle),
  index: z.string(),
});

const nothing = z.tuple([]);

/** The arguments of each call. The main process trusts nothing that the page sends until it has passed these. */
export const CALL_SCHEMAS: { readonly [Name in keyof HostCalls]: z.ZodMiniType<Parameters<HostCalls[Name]>> } = {
  pickFiles: z.tuple([text, filters]),
  pickFolder: z.tuple([text, z.enum(['open', 'save']), z.optional(text)]),
  pickSaveFile: z.tuple([text, text, filters]),
  listFolder: z.tuple([handle]),
  read: z.tuple([handle]),
  readSibling: z.tuple([handle, text]),
  skeletonsBeside: z.tuple([handle]),
  readEarlier: z.tuple([handle, text]),
  existingIn: z.tuple([handle, z.array(text)]),
  versionOnDisk: z.tuple([handle]),
  save: z.tuple([handle, bytes]),
  writeExport: z.tuple([handle, z.array(z.object({ name: text, bytes }))]),
  recents: nothing,
  addRecents: z.tuple([z.array(handle)]),
  clearRecents: nothing,
  updateRecovery: z.tuple([recoveryUpdate]),
  clearRecovery: nothing,
  leaveRecovery: nothing,
  recoveryCopies: nothing,
  readRecovery: z.tuple([identifier]),
  discardRecovery: z.tuple([identifier]),
  takeOpenRequests: nothing,
  setMenus: z.tuple([z.array(z.object({ label: text, items: z.array(menuItem) }))]),
  setUnsaved: z.tuple([z.boolean()]),
  closeWindow: nothing,
};

export const DROP_SCHEMA = z.array(text);
