import { BUILT_IN_RIGS } from '@manikin/shared/model/rig/builtIn';

// A snapshot stores immutable plain data as nodes, each written once. A later snapshot writes one more part, with the
// nodes that are new, and points at earlier parts for the rest. What was one object reads back as one object.

const COLUMN_TYPES = { Int32Array, Uint8Array, Float32Array, Float64Array };
type ColumnType = keyof typeof COLUMN_TYPES;

export type NodeAddress = readonly [tag: 'node', part: string, slot: number];

/** Every array is tagged, so no name of the user's can pass for an address. */
type Encoded =
  | null
  | boolean
  | number
  | string
  | NodeAddress
  | readonly [tag: 'list', items: readonly Encoded[]]
  | readonly [tag: 'builtIn', id: string]
  | readonly [tag: ColumnType, byteOffset: number, byteLength: number]
  | { readonly [key: string]: Encoded };

interface Home {
  readonly address: NodeAddress;
  /** Its own part, and those of all that it holds. */
  readonly parts: ReadonlySet<string>;
}

export interface Snapshot {
  readonly root: NodeAddress;
  readonly added: Record<string, Uint8Array>;
  /** All that it needs. The others may be dropped. */
  readonly parts: string[];
}

/** The bytes that give the length of a part's JSON. Its columns follow the JSON. */
const HEADER_BYTES = 4;

function packPart(nodes: readonly Encoded[], columns: readonly ArrayBufferView[], columnBytes: number): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(nodes));
  const bytes = new Uint8Array(HEADER_BYTES + json.length + columnBytes);
  new DataView(bytes.buffer).setUint32(0, json.length, true);
  bytes.set(json, HEADER_BYTES);
  let at = HEADER_BYTES + json.length;
  for (const { buffer, byteOffset, byteLength } of columns) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return bytes;
}

/** Tracks and rigs are stored whole. Finer nodes would cost more to keep track of than to send. */
function isStoredWhole(node: object): boolean {
  return 'chunks' in node || 'bones' in node;
}

export class SnapshotWriter {
  readonly #homes = new WeakMap<object, Home>();
  #stored: ReadonlySet<string> = new Set();
  #partCount = 0;

  /** For when the earlier parts were removed, or may not have arrived. */
  forget(): void {
    this.#stored = new Set();
  }

  write(root: object): Snapshot {
    const part = String(this.#partCount++);
    const nodes: Encoded[] = [];
    const columns: ArrayBufferView[] = [];
    let columnBytes = 0;

    /** `needs` collects the parts of the nodes that `value` holds. It is null inside a node that is stored whole. */
    const encode = (value: unknown, needs: Set<string> | null): Encoded => {
      if (typeof value !== 'object' || value === null) return value as Encoded;
      if (ArrayBuffer.isView(value)) {
        columns.push(value);
        columnBytes += value.byteLength;
        return [Reflect.get(value, Symbol.toStringTag), columnBytes - value.byteLength, value.byteLength];
      }
      if (!needs) return encodeContents(value, null);
      const builtIn = BUILT_IN_RIGS.find((rig) => rig === value);
      if (builtIn) return ['builtIn', builtIn.id];
      const home = homeOf(value);
      for (const each of home.parts) needs.add(each);
      return home.address;
    };

    const encodeContents = (node: object, needs: Set<string> | null): Encoded =>
      Array.isArray(node)
        ? ['list', node.map((item) => encode(item, needs))]
        : Object.fromEntries(Object.entries(node).map(([key, value]) => [key, encode(value, needs)]));

    const homeOf = (node: object): Home => {
      const known = this.#homes.get(node);
      if (known && [...known.parts].every((each) => each === part || this.#stored.has(each))) return known;
      const parts = new Set([part]);
      const contents = encodeContents(node, isStoredWhole(node) ? null : parts);
      const home: Home = { address: ['node', part, nodes.push(contents) - 1], parts };
      this.#homes.set(node, home);
      return home;
    };

    const { address, parts } = homeOf(root);
    this.#stored = parts;
    const added = nodes.length > 0 ? { [part]: packPart(nodes, columns, columnBytes) } : {};
    return { root: address, added, parts: [...parts] };
  }
}

interface Part {
  readonly nodes: readonly Encoded[];
  readonly columns: Uint8Array;
  readonly decoded: unknown[];
}

function unpackPart(bytes: Uint8Array): Part {
  const end = HEADER_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const nodes = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, end)));
  return { nodes, columns: bytes.subarray(end), decoded: [] };
}

/** @throws Error if a part is missing or cut short. */
export function readSnapshot(root: NodeAddress, stored: Readonly<Record<string, Uint8Array>>): unknown {
  const parts = new Map(Object.entries(stored).map(([name, bytes]) => [name, unpackPart(bytes)]));

  function nodeAt([, name, slot]: NodeAddress): unknown {
    const part = parts.get(name);
    if (!part) throw new Error(`Part ${name} is missing.`);
    part.decoded[slot] ??= decode(part.nodes[slot], part);
    return part.decoded[slot];
  }

  function decode(value: Encoded, part: Part): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (!Array.isArray(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, decode(each, part)]));
    }
    const tagged = value as Extract<Encoded, readonly unknown[]>;
    if (tagged[0] === 'node') return nodeAt(tagged);
    if (tagged[0] === 'list') return tagged[1].map((item) => decode(item, part));
    if (tagged[0] === 'builtIn') return BUILT_IN_RIGS.find(({ id }) => id === tagged[1]);
    const [type, start, length] = tagged;
    if (start + length > part.columns.length) throw new Error('A part is cut short.');
    return new COLUMN_TYPES[type](part.columns.slice(start, start + length).buffer);
  }

  return nodeAt(root);
}
