import {
  CREATION_TIME,
  encodeFbx,
  FBX_VERSION,
  type FbxRecord,
  type FbxValue,
  FILE_ID,
  group,
  int,
  record,
} from './binary.ts';

const TICKS_PER_SECOND = 46_186_158_000;
/** `TimeMode` by frames a second. */
const TIME_MODES: Readonly<Record<number, number>> = { 120: 1, 100: 2, 60: 3, 50: 4, 48: 5, 30: 6, 25: 10, 24: 11 };
const CUSTOM_TIME_MODE = 14;

export const SCENE_ROOT = 0n;

export function ticksAt(frame: number, frameRate: number): bigint {
  return BigInt(Math.round((frame * TICKS_PER_SECOND) / frameRate));
}

/** A name that no reader takes for a class and a name. */
export function fbxName(name: string): string {
  return name.replaceAll(/\p{Cc}|::/gu, '_');
}

export function property(name: string, type: string, label: string, ...values: FbxValue[]): FbxRecord {
  return record('P', name, type, label, '', ...values);
}

/** A property that curves may drive. */
export function animatable(name: string, type: string, ...values: number[]): FbxRecord {
  return record('P', name, type, '', 'A', ...values);
}

export function properties(...list: FbxRecord[]): FbxRecord {
  return group('Properties70', [], list);
}

export function version(number: number): FbxRecord {
  return record('Version', int(number));
}

function header(): FbxRecord[] {
  const stamp = Object.entries({ Year: 1970, Month: 1, Day: 1, Hour: 10, Minute: 0, Second: 0, Millisecond: 0 });
  const fields = [
    record('FBXHeaderVersion', int(1003)),
    record('FBXVersion', int(FBX_VERSION)),
    record('EncryptionType', int(0)),
    group('CreationTimeStamp', [], [version(1000), ...stamp.map(([name, value]) => record(name, int(value)))]),
    record('Creator', 'Manikin'),
  ];
  return [
    group('FBXHeaderExtension', [], fields),
    record('FileId', FILE_ID),
    record('CreationTime', CREATION_TIME),
    record('Creator', 'Manikin'),
  ];
}

/** Centimetres, Y up, and +Z to the front. */
function globalSettings(frameRate: number): FbxRecord {
  const axes = { UpAxis: 1, UpAxisSign: 1, FrontAxis: 2, FrontAxisSign: 1, CoordAxis: 0, CoordAxisSign: 1 };
  const settings = properties(
    ...Object.entries(axes).map(([name, value]) => property(name, 'int', 'Integer', int(value))),
    property('UnitScaleFactor', 'double', 'Number', 1),
    property('OriginalUnitScaleFactor', 'double', 'Number', 1),
    property('TimeMode', 'enum', '', int(TIME_MODES[frameRate] ?? CUSTOM_TIME_MODE)),
    property('CustomFrameRate', 'double', 'Number', frameRate),
  );
  return group('GlobalSettings', [], [version(1000), settings]);
}

/** What an object's name says that it is, where that is not the name of its record. */
const CLASS_NAMES: Readonly<Record<string, string>> = {
  AnimationStack: 'AnimStack',
  AnimationLayer: 'AnimLayer',
  AnimationCurveNode: 'AnimCurveNode',
  AnimationCurve: 'AnimCurve',
};

/** An FBX file that is being put together. */
export class FbxDocument {
  readonly #objects: FbxRecord[] = [];
  readonly #connections: FbxRecord[] = [];
  readonly takes: FbxRecord[] = [];

  /** Gives the new object's id. */
  add(kind: string, name: string, type: string, fields: readonly FbxRecord[]): bigint {
    const id = BigInt(1000 + this.#objects.length);
    const className = type === 'Cluster' || type === 'BlendShapeChannel' ? 'SubDeformer' : (CLASS_NAMES[kind] ?? kind);
    this.#objects.push(group(kind, [id, `${fbxName(name)}\0\x01${className}`, type], fields));
    return id;
  }

  /** @param slot One of the parent's properties. */
  connect(child: bigint, parent: bigint, slot?: string): void {
    this.#connections.push(slot ? record('C', 'OP', child, parent, slot) : record('C', 'OO', child, parent));
  }

  encode(frameRate: number): Uint8Array {
    const counts = new Map([['GlobalSettings', 1]]);
    for (const { name } of this.#objects) counts.set(name, (counts.get(name) ?? 0) + 1);
    const types = [...counts].map(([name, count]) => group('ObjectType', [name], [record('Count', int(count))]));
    const scene = group('Document', [1n, 'Scene', 'Scene'], [record('RootNode', SCENE_ROOT)]);
    return encodeFbx([
      ...header(),
      globalSettings(frameRate),
      group('Documents', [], [record('Count', int(1)), scene]),
      group('References', [], []),
      group('Definitions', [], [version(100), record('Count', int(this.#objects.length + 1)), ...types]),
      group('Objects', [], this.#objects),
      group('Connections', [], this.#connections),
      group('Takes', [], [record('Current', ''), ...this.takes]),
    ]);
  }
}
