// The fields that sources and options may have. Their values are checked where they are used.

import { ANYTHING, listOf, NUMBER, nullable, only, optional, type Shape, satisfying, TEXT } from '../base/shape.ts';
import type { Skeleton } from '../runtime/clip/skeleton.ts';
import { BuildError } from './refusal.ts';

function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && typeof (value as ArrayLike<unknown> | null)?.length === 'number';
}

const NUMBERS = satisfying('an array or a typed array of numbers', isArrayLike);
const BONE = satisfying("a bone's name or index", (value) => typeof value === 'string' || typeof value === 'number');

function vector(size: number): Shape {
  return optional(satisfying(`a list of ${size} numbers`, (value) => isArrayLike(value) && value.length === size));
}

const KEY_FIELDS = { times: NUMBERS, values: NUMBERS, interpolation: ANYTHING };
const KEYS = nullable(only(KEY_FIELDS));

export const BONE_SOURCES = listOf(
  only({ name: TEXT, parent: NUMBER, translation: vector(3), rotation: vector(4), scale: vector(3) }),
);

export const CLIP_SOURCE = only({
  skeleton: satisfying('what openSkeleton gives', (value) => typeof (value as Skeleton)?.findBone === 'function'),
  rate: ANYTHING,
  duration: ANYTHING,
  loop: ANYTHING,
  bones: optional(listOf(only({ bone: BONE, translation: KEYS, rotation: KEYS, scale: KEYS }))),
  floats: optional(listOf(only({ name: TEXT, ...KEY_FIELDS }))),
  discretes: optional(listOf(only({ name: TEXT, times: NUMBERS, values: NUMBERS }))),
  events: optional(listOf(only({ name: TEXT, time: NUMBER, payload: ANYTHING }))),
  // The format stores a marker as an event whose payload is 0.
  markers: optional(listOf(only({ name: TEXT, time: NUMBER, payload: ANYTHING }))),
  rootMotion: nullable(
    only({
      bone: BONE,
      axes: optional(NUMBERS),
      turn: ANYTHING,
      reference: ANYTHING,
      rotationReference: ANYTHING,
      removeDrift: ANYTHING,
      motion: optional(only({ translation: only(KEY_FIELDS), rotation: only(KEY_FIELDS) })),
    }),
  ),
  additive: ANYTHING,
});

const COMPRESS_OPTIONS = nullable(only({ tolerance: ANYTHING, distance: ANYTHING }));

export const BUILD_OPTIONS = only({
  compress: (value) => (typeof value === 'boolean' ? null : COMPRESS_OPTIONS(value)),
});

/** @throws BuildError with the reason `field`, and an item such as `source.bones[0].position`. */
export function checkFields(shape: Shape, value: unknown, name: string): void {
  const fault = shape(value);
  if (fault) throw new BuildError('field', name + fault.path, fault.cause);
}
