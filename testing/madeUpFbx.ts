import { zlibSync } from 'fflate';

// Small FBX files for tests, the fuzzer and the benchmark, written as text or binary.

type Numbers = Float64Array | Float32Array | Int32Array | BigInt64Array;
/** A bigint is an id or a time. */
type Value = string | number | bigint | Numbers | Uint8Array;

export interface FbxRecord {
  readonly name: string;
  readonly values: readonly Value[];
  readonly children: readonly FbxRecord[];
}

export type Properties = Readonly<Record<string, number | bigint | readonly number[]>>;

const TICKS_A_SECOND = 46_186_158_000;
export const KEY_FLAGS = { constant: 0x2, linear: 0x4, cubic: 0x408 } as const;

export interface MadeUpCurve {
  /** In seconds. */
  readonly times: readonly number[];
  readonly values: readonly number[];
  readonly flags?: number;
  /** Of every cubic interval: out of its first key, and into its second, in units a second. */
  readonly slopes?: readonly [number, number];
}

export function record(name: string, values: readonly Value[] = [], children: readonly FbxRecord[] = []): FbxRecord {
  return { name, values, children };
}

function ticks(seconds: number): bigint {
  return BigInt(Math.round(seconds * TICKS_A_SECOND));
}

function propertyList(properties: Properties): FbxRecord {
  const typeOf = (name: string, value: Properties[string]): string =>
    name.startsWith('Lcl') ? name : typeof value === 'object' ? 'Vector3D' : 'double';
  const entries = Object.entries(properties).map(([name, value]) =>
    record('P', [name, typeOf(name, value), '', 'A', ...(typeof value === 'object' ? value : [value])]),
  );
  return record('Properties70', [], entries);
}

/** A layer of one value for each control point. */
function layer(kind: string, name: string, data: readonly number[]): FbxRecord {
  const mapping = [record('MappingInformationType', ['ByVertice']), record('ReferenceInformationType', ['Direct'])];
  return record(`LayerElement${kind}`, [0], [...mapping, record(name, [Float64Array.from(data)])]);
}

function shifted([x, y, z]: readonly number[], sign: number): Float64Array {
  return Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, sign * x, sign * y, sign * z, 1);
}

export class MadeUpFbx {
  readonly objects: FbxRecord[] = [];
  readonly connections: FbxRecord[] = [];
  readonly #settings: Properties;

  /** By default in centimetres with Y up, at 30 frames a second. */
  constructor(settings: Properties = {}) {
    this.#settings = { UnitScaleFactor: 1, TimeMode: 6, ...settings };
  }

  add(className: string, name: string, kind: string, children: readonly FbxRecord[]): bigint {
    const id = BigInt(1000 + this.objects.length);
    this.objects.push(record(className, [id, `${className}::${name}`, kind], children));
    return id;
  }

  connect(child: bigint, parent: bigint, property?: string): bigint {
    this.connections.push(record('C', property ? ['OP', child, parent, property] : ['OO', child, parent]));
    return child;
  }

  model(name: string, parent = 0n, properties: Properties = {}, kind = 'LimbNode'): bigint {
    return this.connect(this.add('Model', name, kind, [propertyList({ InheritType: 1, ...properties })]), parent);
  }

  /** `polygons` lists corners as FBX does: each polygon's last is its complement. UVs are the points' X and Y. */
  geometry(model: bigint, points: readonly number[], polygons: readonly number[]): bigint {
    const parts = [
      record('Vertices', [Float64Array.from(points)]),
      record('PolygonVertexIndex', [Int32Array.from(polygons)]),
      layer(
        'Normal',
        'Normals',
        points.map((_, at) => Number(at % 3 === 2)),
      ),
      layer(
        'UV',
        'UV',
        points.filter((_, at) => at % 3 < 2),
      ),
    ];
    return this.connect(this.add('Geometry', '', 'Mesh', parts), model);
  }

  /** Each bone was bound unturned, `at` a place in the scene. */
  skin(
    geometry: bigint,
    clusters: readonly { bone: bigint; at: number[]; points: number[]; weights: number[] }[],
  ): void {
    const skin = this.connect(this.add('Deformer', '', 'Skin', [record('Version', [101])]), geometry);
    for (const { bone, at, points, weights } of clusters) {
      const parts = [
        record('Indexes', [Int32Array.from(points)]),
        record('Weights', [Float64Array.from(weights)]),
        record('Transform', [shifted(at, -1)]),
        record('TransformLink', [shifted(at, 1)]),
      ];
      this.connect(bone, this.connect(this.add('Deformer', '', 'Cluster', parts), skin));
    }
  }

  /** A channel that passes through shapes, each of which moves control point 0. Gives the channel. */
  blendShape(geometry: bigint, name: string, shapes: readonly { percent: number; move: number[] }[]): bigint {
    const deformer = this.connect(this.add('Deformer', '', 'BlendShape', [record('Version', [100])]), geometry);
    const stops = record('FullWeights', [Float64Array.from(shapes, ({ percent }) => percent)]);
    const channel = this.connect(this.add('Deformer', name, 'BlendShapeChannel', [stops]), deformer);
    for (const { move } of shapes) {
      const parts = [record('Indexes', [Int32Array.of(0)]), record('Vertices', [Float64Array.from(move)])];
      this.connect(this.add('Geometry', name, 'Shape', parts), channel);
    }
    return channel;
  }

  material(model: bigint, properties: Properties, texture?: { path: string; content?: Uint8Array }): void {
    const parts = [record('ShadingModel', ['phong']), propertyList(properties)];
    const material = this.connect(this.add('Material', 'Paint', '', parts), model);
    if (!texture) return;
    const path = record('RelativeFilename', [texture.path]);
    const shown = this.connect(this.add('Texture', 'Map', '', [path]), material, 'DiffuseColor');
    if (texture.content)
      this.connect(this.add('Video', 'Map', 'Clip', [path, record('Content', [texture.content])]), shown);
  }

  /** Gives its layers, of which there is one by default. */
  take(name: string, start: number, stop: number, layers: readonly Properties[] = [{}]): bigint[] {
    const span = {
      LocalStart: ticks(start),
      LocalStop: ticks(stop),
      ReferenceStart: 0n,
      ReferenceStop: ticks(stop + 5),
    };
    const stack = this.add('AnimationStack', name, '', [propertyList(span)]);
    return layers.map((each) => this.connect(this.add('AnimationLayer', 'Layer', '', [propertyList(each)]), stack));
  }

  /** `curves` are by channel: X, Y and Z, or the type itself. */
  key(
    layer: bigint,
    target: bigint,
    type: 'T' | 'R' | 'S' | 'DeformPercent' | 'Weight',
    curves: Record<string, MadeUpCurve>,
  ): void {
    const property = { T: 'Lcl Translation', R: 'Lcl Rotation', S: 'Lcl Scaling', DeformPercent: type, Weight: type }[
      type
    ];
    const usual = Number(type === 'S');
    const node = this.add('AnimationCurveNode', type, '', [propertyList({ 'd|X': usual, 'd|Y': usual, 'd|Z': usual })]);
    this.connect(this.connect(node, layer), target, property);
    for (const [channel, { times, values, flags = KEY_FLAGS.linear, slopes = [0, 0] }] of Object.entries(curves)) {
      const parts = [
        record('KeyTime', [BigInt64Array.from(times, ticks)]),
        record('KeyValueFloat', [Float32Array.from(values)]),
        record('KeyAttrFlags', [Int32Array.of(flags)]),
        record('KeyAttrDataFloat', [Float32Array.of(...slopes, 0, 0)]),
        record('KeyAttrRefCount', [Int32Array.of(times.length)]),
      ];
      this.connect(this.add('AnimationCurve', '', '', parts), node, `d|${channel}`);
    }
  }

  #records(version: number): FbxRecord[] {
    return [
      record('FBXHeaderExtension', [], [record('FBXVersion', [version])]),
      record('GlobalSettings', [], [propertyList(this.#settings)]),
      record('Objects', [], this.objects),
      record('Connections', [], this.connections),
    ];
  }

  text(): Uint8Array {
    const body = this.#records(7400).map((each) => textOfRecord(each, ''));
    return new TextEncoder().encode(`; FBX 7.4.0 project file\n${body.join('')}`);
  }

  binary(version = 7400): Uint8Array {
    const header = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(4, version)]);
    const list = bytesOfList(this.#records(version), header.length, version >= 7500 ? 8 : 4);
    return new Uint8Array(Buffer.concat([header, list, Buffer.alloc(176)]));
  }
}

function textOfRecord({ name, values, children }: FbxRecord, indent: string): string {
  const shown = values.map((value) => {
    if (value instanceof Uint8Array) return `,\n"${Buffer.from(value).toString('base64')}"`;
    if (typeof value !== 'object') return typeof value === 'string' ? `"${value}"` : String(value);
    // Tangents are written as the bits of their floats.
    const numbers = name === 'KeyAttrDataFloat' ? new Int32Array(value.buffer) : value;
    return `*${value.length} {\n${indent}\ta: ${numbers.join()}\n${indent}}`;
  });
  const inner = children.map((child) => textOfRecord(child, `${indent}\t`)).join('');
  return `${indent}${name}: ${shown.join(', ')}${inner && ` {\n${inner}${indent}}`}\n`;
}

function words(size: number, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(size * values.length);
  for (const [at, value] of values.entries()) bytes.writeUInt32LE(value, size * at);
  return bytes;
}

function bytesOfValue(value: Value): Buffer {
  const typed = (type: string, ...parts: Uint8Array[]): Buffer => Buffer.concat([Buffer.from(type), ...parts]);
  if (typeof value === 'number') return typed('D', new Uint8Array(Float64Array.of(value).buffer));
  if (typeof value === 'bigint') return typed('L', new Uint8Array(BigInt64Array.of(value).buffer));
  if (value instanceof Uint8Array) return typed('R', words(4, value.length), value);
  if (typeof value === 'string') {
    const text = Buffer.from(value.replace(/^(\w+)::(.*)/, '$2\0\x01$1'));
    return typed('S', words(4, text.length), text);
  }
  const type = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' }[value[Symbol.toStringTag]];
  const deflates = value.byteLength > 100;
  const stored = deflates ? zlibSync(new Uint8Array(value.buffer)) : new Uint8Array(value.buffer);
  return typed(type, words(4, value.length, Number(deflates), stored.length), stored);
}

/** Records that start at byte `start`, and the empty one that ends them. */
function bytesOfList(records: readonly FbxRecord[], start: number, wordSize: number): Buffer {
  let at = start;
  const parts = records.map(({ name, values, children }) => {
    const own = Buffer.concat(values.map(bytesOfValue));
    at += 3 * wordSize + 1 + name.length + own.length;
    const inner = children.length > 0 ? bytesOfList(children, at, wordSize) : Buffer.alloc(0);
    at += inner.length;
    const sizes = words(wordSize, at, values.length, own.length);
    return Buffer.concat([sizes, Buffer.of(name.length), Buffer.from(name), own, inner]);
  });
  return Buffer.concat([...parts, Buffer.alloc(3 * wordSize + 1)]);
}

/** Two bones that bend a square, with a material, a blend shape and a take. */
export function madeUpFlag(texture?: { path: string; content?: Uint8Array }): MadeUpFbx {
  const fbx = new MadeUpFbx();
  const pole = fbx.model('Pole', 0n, { PreRotation: [0, 0, 0], RotationPivot: [0, 0, 0] });
  const tip = fbx.model('Tip', pole, { 'Lcl Translation': [0, 100, 0], InheritType: 2 });
  const cloth = fbx.model('Cloth', 0n, {}, 'Mesh');
  const geometry = fbx.geometry(cloth, [0, 0, 0, 50, 0, 0, 50, 200, 0, 0, 200, 0], [0, 1, 2, ~3]);
  fbx.skin(geometry, [
    { bone: pole, at: [0, 0, 0], points: [0, 1], weights: [1, 1] },
    { bone: tip, at: [0, 100, 0], points: [2, 3], weights: [1, 1] },
  ]);
  fbx.material(cloth, { DiffuseColor: [1, 0.5, 0], DiffuseFactor: 0.8 }, texture);
  const ripple = fbx.blendShape(geometry, 'Ripple', [
    { percent: 50, move: [0, 0, 10] },
    { percent: 100, move: [10, 0, 0] },
  ]);
  const [base] = fbx.take('Wave', 0, 0.2);
  fbx.key(base, tip, 'R', { Z: { times: [0, 0.2], values: [0, 90] } });
  fbx.key(base, ripple, 'DeformPercent', { DeformPercent: { times: [0, 0.2], values: [0, 100] } });
  return fbx;
}
