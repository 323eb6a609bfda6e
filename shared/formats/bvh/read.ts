import type { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { type Axis, type Vec3, ZERO } from '../../base/math/vector.ts';
import { formatCount, plural, quoted } from '../../base/text.ts';
import { Tokens } from '../../base/tokens.ts';
import { checkKeyCount } from '../../tools/rigging/importTakes.ts';

export interface BvhChannel {
  readonly kind: 'position' | 'rotation';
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
  /** A column's value in a frame: degrees, or the file's unit of length. */
  value(frame: number, column: number): number;
  readonly warnings: readonly string[];
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** Far beyond any real angle or length, and within what a channel holds. */
const LARGEST_NUMBER = 1e7;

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
  if (!Number.isInteger(count) || count < 0 || count > 6)
    throw tokens.error(`a joint has 0 to 6 channels, not ${count}.`);
  return Array.from({ length: count }, (_, index) => {
    const word = tokens.word('a channel');
    const [, axis, kind] = /^([xyz])(position|rotation)$/.exec(word.toLowerCase()) ?? [];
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
  const tokens = new BvhTokens(new TextDecoder().decode(bytes), fileName);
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
  for (let frame = 0; frame < frameCount && columns > 0; frame++) {
    const misfit = (found: string): InputError =>
      tokens.error(`frame ${frame + 1} has ${found}, but the hierarchy has ${plural(columns, 'channel')}.`);
    for (let column = 0; column < columns; column++) {
      if (column > 0 && !tokens.lineContinues()) throw misfit(plural(column, 'value'));
      const word = tokens.next();
      if (word === undefined) {
        throw tokens.error(`the file ends after ${formatCount(frame)} of its ${plural(frameCount, 'frame')}.`);
      }
      values[frame * columns + column] = tokens.number('a number', word);
    }
    if (tokens.lineContinues()) throw misfit(`more than ${plural(columns, 'value')}`);
  }
  const hasMore = NUMBER.test(tokens.next() ?? '');
  return {
    joints,
    frameCount,
    frameTime,
    value: (frame, column) => values[frame * columns + column],
    warnings: hasMore
      ? [`The file says it has ${plural(frameCount, 'frame')}. The rows after those were left out.`]
      : [],
  };
}
