import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { formatCount } from '../../base/text.ts';
import { Fault, type Path } from './fault.ts';
import { unpackColumn } from './packedColumn.ts';

// The page's content security policy forbids the code that zod would generate.
z.config({ jitless: true });

/** A schema for every field of a document type, optional ones too: a field added there fails to compile here. */
export type Shape<Type> = Record<keyof Type, z.ZodType>;

/** What is handed to a schema, which may share the document's read-only lists. */
export type Stored<Type> = Type extends Int32Array
  ? Type
  : Type extends object
    ? { readonly [Key in keyof Type]: Stored<Type[Key]> }
    : Type;

const MAX_VALUE_TEXT = formatCount(LIMITS.value);
const MAX_LIST_ITEMS = 20_000_000;

export const integer = z.int().min(-LIMITS.value).max(LIMITS.value);
export const index = z.int().min(0);
export const axis = z.literal([0, 1, 2]);

/** Ids are used as keys of plain objects. */
export const id = z
  .string()
  .min(1)
  .refine((text) => !(text in Object.prototype), 'this word cannot be an id');

/** A misspelt field is also a missing one, and the misspelling is the better clue. */
function firstIssue({ issues }: z.ZodError): { path: PropertyKey[]; message: string } {
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  return unknown ? { path: [...unknown.path, unknown.keys[0]], message: 'there is no such field' } : issues[0];
}

/** Checks the shape of the data at a path of a file, and puts its fields in their set order. */
export function parseAt<Output>(schema: z.ZodType<Output>, data: unknown, path: Path): Output {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const issue = firstIssue(result.error);
  const cause = issue.message
    .replace(/^Invalid (input|option): /, '')
    .replace('received undefined', 'but it is missing');
  throw new Fault([...path, ...issue.path], `${cause.charAt(0).toLowerCase()}${cause.slice(1, 200)}.`);
}

function pastLimit(count: number, maxCount: number, plural: string): string {
  return `${formatCount(count)} ${plural} is past the limit of ${formatCount(maxCount)}`;
}

function uncheckedList(maxCount: number, plural: string): z.ZodType<unknown[]> {
  return z.custom<unknown[]>(Array.isArray, 'expected a list').refine((items) => items.length <= maxCount, {
    error: ({ input }) => pastLimit((input as unknown[]).length, maxCount, plural),
  });
}

/** Unlike `z.array`, it checks the length first and stops at the first bad item, so that refusing costs little. */
export function list<Item>(
  item: z.ZodType<Item>,
  maxCount: number = MAX_LIST_ITEMS,
  plural = 'items',
): z.ZodType<Item[]> {
  return uncheckedList(maxCount, plural).transform((items, context) => {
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

function checkIntegers(
  items: readonly unknown[],
  maxCount: number,
  plural: string,
  context: z.core.ParsePayload,
): void {
  if (items.length > maxCount) {
    context.issues.push({ code: 'custom', message: pastLimit(items.length, maxCount, plural), input: items });
    return;
  }
  const bad = items.findIndex((item) => typeof item !== 'number' || (item | 0) !== item);
  const message = `expected a whole number within ±${MAX_VALUE_TEXT}`;
  if (bad >= 0) context.issues.push({ code: 'custom', message, input: items[bad], path: [bad] });
}

/** A list of 32-bit integers, checked in one tight loop since columns are nearly all of a file. */
export function integerColumn(maxCount: number, plural: string): z.ZodType<number[]> {
  return z.custom<number[]>(Array.isArray, 'expected a list').transform((items, context) => {
    checkIntegers(items, maxCount, plural, context);
    return items;
  });
}

/** A column of a track: such a list, or the same packed as text. */
export function keyColumn(maxCount: number, plural: string): z.ZodType<readonly number[] | Int32Array> {
  return z.transform((input: unknown, context) => {
    if (Array.isArray(input)) {
      checkIntegers(input, maxCount, plural, context);
      return input as number[];
    }
    const column = typeof input === 'string' && unpackColumn(input, maxCount);
    if (column) return column;
    const message = `expected a list, or the packed text of at most ${formatCount(maxCount)} ${plural}`;
    context.issues.push({ code: 'custom', message, input });
    return z.NEVER;
  });
}
