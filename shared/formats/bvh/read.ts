import { decodeText } from '../../base/decodeText.ts';
import type { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { type Axis, type Vec3, ZERO } from '../../base/math/vector.ts';
import { formatCount, plural, quoted } from '../../base/text.ts';
import { Tokens } from '../../base/tokens.ts';
import { checkKeyCount } from '../../tools/rigging/importTakes.ts';

export interface BvhChannel {
  readonly kind: 'position' | 'rotation' | 'scale';
  readonly axis: Axis;
  /** Its place in a frame's row. */
  readonly column: number;
}

export interface BvhJoint {
  readonly name: string;
  /** An earlier joint, or −1. */
  readonly parent: number;
  offset: Vec3;
  readonly channels: BvhChannel[];
}

export interface BvhFile {
  /** End Sites too. */
  readonly joints: readonly BvhJoint[];
  readonly frameCount: number;
  /** In seconds. */
  readonly frameTime: number;
  /** A column's value in a frame: degrees, the file's unit of length, or a scale. */
  value(frame: number, column: number): number;
  /** Whether it is laid out as Manikin writes, and so is in metres with Y up and the floor at 0. */
  readonly isOwn: boolean;
  readonly warnings: readonly string[];
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** Far beyond any real angle or length, and within what a channel holds. */
const LARGEST_NUMBER = 1e7;

/** BVH has no comments to name a program in, so Manikin knows its files by their tabs, channels and decimal places. */
const OWN_LAYOUT = [
  /^\s*HIERARCHY\s+ROOT \S+\s+\{\s*\tOFFSET( 0\.0{6}){3}\s*\tCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Y/,
  /Frame Time: \d+\.\d{10}\s+(-?\d+\.\d{6} ){3}-?\d+\.\d{4} /,
];

class BvhTokens extends Tokens {
  word(wanted: string): string {
    const word = this.next();
    if (word === undefined) throw this.error(`the file ends where ${wanted} should be.`);
    return word;
  }

  expect(keyword: string): void {
    const word = this.word(`"${keyword}"`);
    if (word.toLowerCase() !== keyword.toLowerCase())
      throw this.error(`expected "${keyword}", but found ${quoted(word)}.`);
  }

  number(wanted: string, word = this.word(wanted)): number {
    if (!NUMBER.test(word)) {
      const hint = /^[+-]?\d*,\d/.test(word) ? ' BVH numbers have a decimal point, and spaces between them.' : '';
      throw this.error(`expected ${wanted}, but found ${quoted(word)}.${hint}`);
    }
    const value = Number(word);
    if (Math.abs(value) > LARGEST_NUMBER) {
      throw this.error(`${quoted(word)} is past the limit of ±${formatCount(LARGEST_NUMBER)}.`);
    }
    return value;
  }

  /** The number in "Frames: 12", however the colon is spaced. */
  labelled(label: string): number {
    const [name, ...rest] = this.word(`"${label}:"`).split(':');
    if (name.toLowerCase() !== label.toLowerCase())
      throw this.error(`expected "${label}:", but found ${quoted(name)}.`);
    const wanted = `a number after "${label}:"`;
    const word = rest.length > 0 ? rest.join(':') : this.word(wanted).replace(/^:/, '');
    return this.number(wanted, word || this.word(wanted));
  }

  /** Reads up to and including the opening brace. The name is what stands before it on the keyword's line. */
  blockName(): string {
    const words: string[] = [];
    while (this.lineContinues()) {
      words.push(this.word('a name'));
      if (words[words.length - 1].endsWith('{')) return words.join(' ').slice(0, -1).trim();
    }
    this.expect('{');
    return words.join(' ');
  }
}

function readChannels(tokens: BvhTokens, firstColumn: number): BvhChannel[] {
  const count = tokens.number('the number of channels');
  if (!Number.isInteger(count) || count < 0 || count > 9)
    throw tokens.error(`a joint has 0 to 9 channels, not ${count}.`);
  return Array.from({ length: count }, (_, index) => {
    const word = tokens.word('a channel');
    const [, axis, kind] = /^([xyz])(position|rotation|scale)$/.exec(word.toLowerCase()) ?? [];
    if (!kind) throw tokens.error(`expected a channel such as Xrotation or Yposition, but found ${quoted(word)}.`);
    return { kind: kind as BvhChannel['kind'], axis: 'xyz'.indexOf(axis) as Axis, column: firstColumn + index };
  });
}

function readHierarchy(tokens: BvhTokens): { joints: BvhJoint[]; columns: number } {
  const joints: BvhJoint[] = [];
  let columns = 0;
  let open = -1;
  tokens.expect('HIERARCHY');
  for (;;) {
    const word = tokens.word(open < 0 ? '"MOTION"' : `the "}" of ${quoted(joints[open].name)}`);
    const keyword = word.toUpperCase();
    if (open < 0 ? keyword === 'ROOT' : keyword === 'JOINT' || keyword === 'END') {
      if (joints.length === LIMITS.bones) {
        throw tokens.error(`the skeleton is past the limit of ${formatCount(LIMITS.bones)} bones.`);
      }
      const name = tokens.blockName() || `Joint ${joints.length + 1}`;
      joints.push({
        name: keyword === 'END' ? `${joints[open].name} End` : name,
        parent: open,
        offset: ZERO,
        channels: [],
      });
      open = joints.length - 1;
    } else if (open < 0) {
      if (keyword === 'MOTION' && joints.length > 0) return { joints, columns };
      throw tokens.error(`expected ${joints.length > 0 ? '"MOTION"' : '"ROOT"'}, but found ${quoted(word)}.`);
    } else if (keyword === 'OFFSET') {
      joints[open].offset = [tokens.number('an offset'), tokens.number('an offset'), tokens.number('an offset')];
    } else if (keyword === 'CHANNELS') {
      const channels = readChannels(tokens, columns);
      joints[open].channels.push(...channels);
      columns += channels.length;
    } else if (keyword === '}') open = joints[open].parent;
    else
      throw tokens.error(
        `found ${quoted(word)} inside ${quoted(joints[open].name)}, where a JOINT or its "}" should be.`,
      );
  }
}

/** @throws InputError that names the line. */
export function readBvh(bytes: Uint8Array, fileName: string): BvhFile {
  const text = decodeText(bytes, fileName);
  const tokens = new BvhTokens(text, fileName);
  const { joints, columns } = readHierarchy(tokens);
  const frameCount = tokens.labelled('Frames');
  if (!Number.isInteger(frameCount) || frameCount < 0) throw tokens.error(`${frameCount} is not a number of frames.`);
  if (frameCount > LIMITS.frames) {
    throw tokens.error(`${plural(frameCount, 'frame')} is past the limit of ${formatCount(LIMITS.frames)}.`);
  }
  checkKeyCount(frameCount * columns, fileName);
  tokens.expect('Frame');
  const frameTime = tokens.labelled('Time');
  if (frameCount > 1 && frameTime < 0.001)
    throw tokens.error(`the frame time is ${frameTime} s, but the least is 0.001 s.`);
  if (frameCount * frameTime * 1000 > LIMITS.value) {
    throw tokens.error(`the duration is past the limit of ${formatCount(LIMITS.value)} ms.`);
  }

  const values = new Float64Array(frameCount * columns);
  let rows = frameCount;
  for (let frame = 0; frame < rows && columns > 0; frame++) {
    const misfit = (found: string): InputError =>
      tokens.error(`frame ${frame + 1} has ${found}, but the hierarchy has ${plural(columns, 'channel')}.`);
    for (let column = 0; column < columns; column++) {
      if (column > 0 && !tokens.lineContinues()) throw misfit(plural(column, 'value'));
      const word = tokens.next();
      // Some programs count one frame too many.
      if (word === undefined && frame > 0 && frame === frameCount - 1) {
        rows = frame;
        break;
      }
      if (word === undefined) {
        throw tokens.error(`the file ends after ${formatCount(frame)} of its ${plural(frameCount, 'frame')}.`);
      }
      values[frame * columns + column] = tokens.number('a number', word);
    }
    if (tokens.lineContinues()) throw misfit(`more than ${plural(columns, 'value')}`);
  }
  const stated = `The file says it has ${plural(frameCount, 'frame')}`;
  const warnings = [
    NUMBER.test(tokens.next() ?? '') && `${stated}. The rows after those were left out.`,
    rows < frameCount && `${stated}, but has ${formatCount(rows)}, which were all read.`,
  ];
  return {
    joints,
    frameCount: rows,
    frameTime,
    value: (frame, column) => values[frame * columns + column],
    isOwn: OWN_LAYOUT.every((pattern) => pattern.test(text)),
    warnings: warnings.filter((warning) => warning !== false),
  };
}
