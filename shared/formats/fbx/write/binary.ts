// The binary form of an FBX 7.4 file: a tree of records, each with a name and some values.

import { BufferUtils } from '@gltf-transform/core';
import { zlibSync } from 'fflate';

export const FBX_VERSION = 7400;

type NumberArray = Int32Array | Float32Array | Float64Array | BigInt64Array;

/** A plain number is a double, a bigint has 64 bits, and a Uint8Array is raw data. */
export type FbxValue = string | number | bigint | boolean | { readonly int: number } | Uint8Array | NumberArray;

export interface FbxRecord {
  readonly name: string;
  readonly values: readonly FbxValue[];
  /** Some records need a list even if it is empty. */
  readonly children?: readonly FbxRecord[];
}

export function record(name: string, ...values: FbxValue[]): FbxRecord {
  return { name, values };
}

export function group(name: string, values: readonly FbxValue[], children: readonly FbxRecord[]): FbxRecord {
  return { name, values, children };
}

export function int(value: number): FbxValue {
  return { int: value };
}

function fromHex(hex: string): Uint8Array {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

// Autodesk's reader checks the file's id and the footer's against the creation time. These three go together.
export const CREATION_TIME = '1970-01-01 10:00:00:000';
export const FILE_ID = fromHex('28b32aebb624ccc2bfc8b02aa92bfcf1');
const FOOTER_ID = fromHex('fabcab09d0c8d466b176fb831cf7267e');
const FOOTER_END = fromHex('f85a8c6adef5d97eece90ce3758f290b');

const MAGIC = 'Kaydara FBX Binary  \0\x1a\0';
/** Three words and a name's length, all zero. */
const END_OF_LIST = new Uint8Array(13);
/** In bytes. Shorter arrays are not deflated. */
const WORTH_DEFLATING = 128;

const encoder = new TextEncoder();

function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

function words(...values: number[]): Uint8Array {
  return bytesOf(Uint32Array.from(values));
}

function arrayCode(array: NumberArray): string {
  if (array instanceof Int32Array) return 'i';
  if (array instanceof Float32Array) return 'f';
  return array instanceof Float64Array ? 'd' : 'l';
}

function encodeValue(value: FbxValue): [code: string, ...data: Uint8Array[]] {
  if (typeof value === 'number') return ['D', bytesOf(Float64Array.of(value))];
  if (typeof value === 'bigint') return ['L', bytesOf(BigInt64Array.of(value))];
  if (typeof value === 'boolean') return ['C', Uint8Array.of(Number(value))];
  if (typeof value === 'string') {
    const text = encoder.encode(value);
    return ['S', words(text.length), text];
  }
  if ('int' in value) return ['I', words(value.int)];
  if (value instanceof Uint8Array) return ['R', words(value.length), value];
  const deflates = value.byteLength >= WORTH_DEFLATING;
  const data = deflates ? zlibSync(bytesOf(value), { level: 3, mem: value.byteLength < 4096 ? 0 : 8 }) : bytesOf(value);
  return [arrayCode(value), words(value.length, Number(deflates), data.length), data];
}

export function encodeFbx(records: readonly FbxRecord[]): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const put = (...more: Uint8Array[]): void => {
    for (const piece of more) size += piece.length;
    pieces.push(...more);
  };
  const putList = (list: readonly FbxRecord[]): void => {
    for (const { name, values, children } of list) {
      const header = Uint32Array.of(0, values.length, 0);
      put(bytesOf(header), Uint8Array.of(name.length), encoder.encode(name));
      const start = size;
      for (const [code, ...data] of values.map(encodeValue)) put(Uint8Array.of(code.charCodeAt(0)), ...data);
      header[2] = size - start;
      if (children) putList(children);
      header[0] = size;
    }
    put(END_OF_LIST);
  };
  put(encoder.encode(MAGIC), words(FBX_VERSION));
  putList(records);
  put(FOOTER_ID, words(0));
  put(new Uint8Array(16 - (size % 16)), words(FBX_VERSION), new Uint8Array(120), FOOTER_END);
  return BufferUtils.concat(pieces);
}
