// Checks of the plain objects that programs hand to `manikin/core`. A schema library would double a game's bundle.

import { InputError } from './errors.ts';

export interface Fault {
  /** From the checked value to the part at fault, such as `.bones[2].position`. */
  readonly path: string;
  readonly cause: string;
}

/** Gives the first fault of a value, or null if it has none. */
export type Shape = (value: unknown) => Fault | null;

/** A wrong value, as a message names it. */
export function described(value: unknown): string {
  if (typeof value === 'string') return 'a string';
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'a list';
  const kind = value.constructor?.name ?? 'Object';
  return kind === 'Object' ? 'an object' : `a ${kind}`;
}

export function satisfying(wanted: string, holds: (value: unknown) => boolean): Shape {
  return (value) => {
    if (holds(value)) return null;
    const cause = value === undefined ? `it is missing, and must be ${wanted}.` : `it must be ${wanted}.`;
    return { path: '', cause };
  };
}

export const ANYTHING: Shape = () => null;
export const TEXT = satisfying('a string', (value) => typeof value === 'string');
export const NUMBER = satisfying('a number', (value) => typeof value === 'number');
export const FINITE = satisfying('a finite number', Number.isFinite);
export const INTEGER = satisfying('a whole number', Number.isInteger);
export const OBJECT = satisfying('an object', (value) => typeof value === 'object' && value !== null);
const LIST = satisfying('a list', Array.isArray);

export function optional(shape: Shape): Shape {
  return (value) => (value === undefined ? null : shape(value));
}

/** Null, or left out. */
export function nullable(shape: Shape): Shape {
  return (value) => (value === undefined || value === null ? null : shape(value));
}

export function listOf(item: Shape): Shape {
  return (value) => {
    if (!Array.isArray(value)) return LIST(value);
    for (let index = 0; index < value.length; index++) {
      const fault = item(value[index]);
      if (fault) return { ...fault, path: `[${index}]${fault.path}` };
    }
    return null;
  };
}

/** An object with these fields, and perhaps others. */
export function having(fields: Readonly<Record<string, Shape>>): Shape {
  const entries = Object.entries(fields);
  return (value) => {
    if (OBJECT(value)) return OBJECT(value);
    for (const [name, shape] of entries) {
      const fault = shape((value as Record<string, unknown>)[name]);
      if (fault) return { ...fault, path: `.${name}${fault.path}` };
    }
    return null;
  };
}

/** An object with these fields and no others, so that a misspelt one is not passed over. */
export function only(fields: Readonly<Record<string, Shape>>): Shape {
  const known = having(fields);
  return (value) => {
    if (OBJECT(value)) return OBJECT(value);
    const stray = Object.keys(value as object).find((name) => !Object.hasOwn(fields, name));
    if (stray === undefined) return known(value);
    return { path: `.${stray}`, cause: `there is no such field. The fields are ${Object.keys(fields).join(', ')}.` };
  };
}

/** @throws InputError such as "placement.heading: it is missing, and must be a finite number." */
export function requireShape(shape: Shape, value: unknown, name: string): void {
  const fault = shape(value);
  if (fault) throw new InputError(`${name}${fault.path}: ${fault.cause}`);
}
