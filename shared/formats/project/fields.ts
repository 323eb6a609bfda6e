import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';

// The page's content security policy forbids the code that zod would generate.
z.config({ jitless: true });

/** A schema for every field of a document type, optional ones too: a field added there fails to compile here. */
export type Shape<Type> = Record<keyof Type, z.ZodType>;

/** What is handed to a schema, which may share the document's read-only lists. */
export type Stored<Type> = Type extends object ? { readonly [Key in keyof Type]: Stored<Type[Key]> } : Type;

export const integer = z.int().min(-LIMITS.value).max(LIMITS.value);
export const index = z.int().min(0);
export const axis = z.literal([0, 1, 2]);

/** Ids are used as keys of plain objects. */
export const id = z
  .string()
  .min(1)
  .refine((text) => !(text in Object.prototype), 'this word cannot be an id');

/** A misspelt field is also a missing one, and the misspelling is the better clue. */
export function firstIssue({ issues }: z.ZodError): { path: PropertyKey[]; message: string } {
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  return unknown ? { path: [...unknown.path, unknown.keys[0]], message: 'there is no such field' } : issues[0];
}

function uncheckedList(most: number, plural: string): z.ZodType<unknown[]> {
  return z.custom<unknown[]>(Array.isArray, 'expected a list').refine((items) => items.length <= most, {
    error: ({ input }) =>
      `${formatCount((input as unknown[]).length)} ${plural} is past the limit of ${formatCount(most)}`,
  });
}

/** Unlike `z.array`, it checks the length first and stops at the first bad item, so that refusing costs little. */
export function list<Item>(item: z.ZodType<Item>, most: number = LIMITS.keys, plural = 'items'): z.ZodType<Item[]> {
  return uncheckedList(most, plural).transform((items, context) => {
    const parsed: Item[] = [];
    for (const each of items) {
      const result = item.safeParse(each);
      if (!result.success) {
        const { message, path } = firstIssue(result.error);
        context.issues.push({ code: 'custom', message, input: each, path: [parsed.length, ...path] });
        return z.NEVER;
      }
      parsed.push(result.data);
    }
    return parsed;
  });
}

/** A list of 32-bit integers, checked in one tight loop since columns are nearly all of a file. */
export function integerColumn(most: number, plural: string): z.ZodType<number[]> {
  return uncheckedList(most, plural).transform((items, context) => {
    const bad = items.findIndex((item) => typeof item !== 'number' || (item | 0) !== item);
    if (bad < 0) return items as number[];
    const message = `expected a whole number within ±${formatCount(LIMITS.value)}`;
    context.issues.push({ code: 'custom', message, input: items[bad], path: [bad] });
    return z.NEVER;
  });
}
