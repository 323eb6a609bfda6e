import { decodeText } from '../../base/decodeText.ts';
import { fileError, messageOf } from '../../base/errors.ts';
import {
  COMPONENT_COUNTS,
  forEachObject,
  type GltfAccessor,
  type GltfAsset,
  type GltfJson,
  gltfSchema,
  mapAccessors,
} from './schema.ts';

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const COMPONENT_TYPES = { byte: 5121, short: 5123, float: 5126 };

function padded(length: number): number {
  return Math.ceil(length / 4) * 4;
}

function splitChunks(bytes: Uint8Array, fileName: string): { text?: Uint8Array; binary?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER_BYTES || view.getUint32(0, true) !== GLB_MAGIC) return { text: bytes };
  const version = view.getUint32(4, true);
  if (version !== 2) throw fileError(fileName, null, `is glTF ${version}. Manikin reads glTF 2.`);
  const chunks = new Map<number, Uint8Array>();
  const total = view.getUint32(8, true);
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= total; ) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start > bytes.length ? total : start + view.getUint32(at, true);
    if (end > bytes.length)
      throw fileError(fileName, `byte ${bytes.length}`, `the file is cut short: it needs ${end} bytes.`);
    const type = view.getUint32(at + 4, true);
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(start, end));
    at = end;
  }
  return { text: chunks.get(JSON_CHUNK), binary: chunks.get(BINARY_CHUNK) };
}

/** The JSON of a `.gltf` or a `.glb`, and the latter's binary chunk. */
export function readContainer(bytes: Uint8Array, fileName: string): { json: GltfJson; binary?: Uint8Array } {
  const { text, binary } = splitChunks(bytes, fileName);
  const source = decodeText(text ?? new Uint8Array(), fileName);
  let data: { asset?: { version?: unknown } } | null;
  try {
    data = JSON.parse(source);
  } catch (error) {
    throw fileError(fileName, null, `is neither a GLB nor a glTF's JSON (${messageOf(error)}).`);
  }
  const version = data?.asset?.version;
  if (typeof version === 'string' && !version.startsWith('2.')) {
    throw fileError(fileName, null, `is glTF ${version.slice(0, 8)}. Manikin reads glTF 2.`);
  }
  const result = gltfSchema.safeParse(data, { jitless: true });
  if (result.success) return { json: result.data, binary };
  const [{ path, message }] = result.error.issues;
  throw fileError(fileName, path.join('.') || null, `this is not valid glTF. ${message}.`);
}

export function viewsOf(json: GltfJson, buffers: readonly Uint8Array[]): Uint8Array[] {
  return json.bufferViews.map(({ buffer, byteOffset = 0, byteLength }) =>
    buffers[buffer].subarray(byteOffset, byteOffset + byteLength),
  );
}

/** Opens what `packGlb` wrote. */
export function unpackGlb(glb: Uint8Array): GltfAsset {
  const { json, binary = new Uint8Array() } = readContainer(glb, "The project's model");
  return { json, views: viewsOf(json, [binary]) };
}

/** Gives the new buffer view's index. */
export function addView({ json, views }: GltfAsset, bytes: Uint8Array): number {
  json.bufferViews.push({ buffer: 0, byteLength: bytes.length });
  return views.push(bytes) - 1;
}

/** Gives the new accessor's index. Unsigned bytes and shorts stay what they are, and other numbers become floats. */
export function addAccessor(asset: GltfAsset, values: ArrayLike<number>, type: GltfAccessor['type']): number {
  const kind = values instanceof Uint8Array ? 'byte' : values instanceof Uint16Array ? 'short' : 'float';
  const { buffer } = new { byte: Uint8Array, short: Uint16Array, float: Float32Array }[kind](values);
  const bufferView = addView(asset, new Uint8Array(buffer));
  return (
    asset.json.accessors.push({
      bufferView,
      componentType: COMPONENT_TYPES[kind],
      type,
      count: values.length / COMPONENT_COUNTS[type],
    }) - 1
  );
}

/** As `addAccessor`, for a sampler's ascending times in seconds. */
export function addTimes(asset: GltfAsset, times: ArrayLike<number>): number {
  const index = addAccessor(asset, times, 'SCALAR');
  Object.assign(asset.json.accessors[index], {
    min: [Math.fround(times[0])],
    max: [Math.fround(times[times.length - 1])],
  });
  return index;
}

/** Takes extensions out wherever they are used. */
export function removeExtensions(json: GltfJson, names: readonly string[]): void {
  json.extensionsUsed = json.extensionsUsed.filter((name) => !names.includes(name));
  json.extensionsRequired = json.extensionsRequired.filter((name) => !names.includes(name));
  forEachObject(json, (object) => {
    if (!object.extensions) return;
    for (const name of names) Reflect.deleteProperty(Object(object.extensions), name);
    if (Object.keys(object.extensions).length === 0) object.extensions = undefined;
  });
}

/** Gives each kept index its place among those kept. */
function renumbering(count: number, dropped: ReadonlySet<number>): number[] {
  let kept = 0;
  return Array.from({ length: count }, (_, index) => (dropped.has(index) ? -1 : kept++));
}

/** Uses up an asset to drop those of some accessors and buffer views that nothing uses, and the accessors' own views. */
export function dropUnused(
  { json, views }: GltfAsset,
  candidates: readonly number[],
  candidateViews: readonly number[] = [],
): GltfAsset {
  const accessors = new Set(candidates);
  mapAccessors(json, (accessor) => {
    accessors.delete(accessor);
    return accessor;
  });
  const forEachViewUser = (within: unknown, visit: (user: { bufferView: number }) => void): void =>
    forEachObject(within, (user) => typeof user.bufferView === 'number' && visit(user as { bufferView: number }));
  const unused = new Set(candidateViews);
  forEachViewUser(
    json.accessors.filter((_, index) => accessors.has(index)),
    ({ bufferView }) => unused.add(bufferView),
  );
  const newAccessors = renumbering(json.accessors.length, accessors);
  mapAccessors(json, (accessor) => newAccessors[accessor]);
  json.accessors = json.accessors.filter((_, index) => !accessors.has(index));
  forEachViewUser(json, ({ bufferView }) => unused.delete(bufferView));
  const newViews = renumbering(views.length, unused);
  forEachViewUser(json, (user) => {
    user.bufferView = newViews[user.bufferView];
  });
  json.bufferViews = json.bufferViews.filter((_, index) => !unused.has(index));
  return { json, views: views.filter((_, index) => !unused.has(index)) };
}

/** One self-contained GLB. */
export function packGlb({ json, views }: GltfAsset): Uint8Array {
  let byteLength = 0;
  const bufferViews = json.bufferViews.map((view) => {
    const byteOffset = byteLength;
    byteLength += padded(view.byteLength);
    return { ...view, buffer: 0, byteOffset };
  });
  const whole = { ...json, bufferViews, buffers: byteLength > 0 ? [{ byteLength }] : [] };
  const filled = Object.entries(whole).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  const text = new TextEncoder().encode(JSON.stringify(Object.fromEntries(filled)));
  const textStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const textEnd = textStart + padded(text.length);
  const glb = new Uint8Array(textEnd + (byteLength > 0 ? CHUNK_HEADER_BYTES + byteLength : 0));
  const writeWords = (at: number, words: number[]): void => glb.set(new Uint8Array(Uint32Array.from(words).buffer), at);
  writeWords(0, [GLB_MAGIC, 2, glb.length, textEnd - textStart, JSON_CHUNK]);
  glb.fill(0x20, textStart, textEnd).set(text, textStart);
  if (byteLength > 0) writeWords(textEnd, [byteLength, BINARY_CHUNK]);
  for (const [index, view] of views.entries())
    glb.set(view, textEnd + CHUNK_HEADER_BYTES + bufferViews[index].byteOffset);
  return glb;
}
