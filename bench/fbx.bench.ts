// Importing FBX files of 4 MB. Each is read by the built command line in a fresh process, whose start counts too.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median, range } from '@manikin/shared/base/math/scalar';
import { add, subtract, type Vec3, ZERO } from '@manikin/shared/base/math/vector';
import { MadeUpFbx } from '../testing/madeUpFbx.ts';
import { report } from './measure.ts';

type Joint = readonly [name: string, parent: number, at: Vec3];

/** A person of 65 bones, in centimetres. */
function skeleton(): Joint[] {
  const joints: Joint[] = [];
  const chain = (names: readonly string[], parent: number, step: (index: number) => Vec3): number =>
    names.reduce(
      (above, name, index) => joints.push([name, above, add(joints[above]?.[2] ?? ZERO, step(index))]) - 1,
      parent,
    );
  const chest = chain(['Hips', 'Spine', 'Spine1', 'Spine2'], -1, (index) => [0, index ? 12 : 100, 0]);
  chain(['Neck', 'Head', 'HeadTop'], chest, () => [0, 13, 0]);
  for (const [side, x] of [
    ['Left', 1],
    ['Right', -1],
  ] as const) {
    const named = (...names: string[]): string[] => names.map((name) => side + name);
    const leg: Vec3[] = [
      [9 * x, -6, 0],
      [0, -43, 1],
      [0, -42, -1],
      [0, -8, 11],
      [0, 0, 8],
    ];
    chain(named('UpLeg', 'Leg', 'Foot', 'ToeBase', 'ToeEnd'), 0, (index) => leg[index]);
    const hand = chain(named('Shoulder', 'Arm', 'ForeArm', 'Hand'), chest, (index) => [
      x * (index < 2 ? 9 : 27),
      index ? 0 : 8,
      0,
    ]);
    for (const [at, finger] of ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'].entries()) {
      chain(named(...range(4).map((index) => finger + index)), hand, (index) => [3 * x, 0, index ? 0 : 4 - 2 * at]);
    }
  }
  return joints;
}

/** A person whose skin is a grid of squares wound about the bones, and a take that turns every bone. */
function character(side: number, frameCount: number): MadeUpFbx {
  const fbx = new MadeUpFbx();
  const joints = skeleton();
  const bones: bigint[] = [];
  for (const [name, parent, at] of joints) {
    bones.push(fbx.model(name, bones[parent], { 'Lcl Translation': subtract(at, joints[parent]?.[2] ?? ZERO) }));
  }
  const ownerOf = (point: number): number => Math.floor((point * joints.length) / side ** 2);
  const points = range(side * side).flatMap((at) =>
    add(joints[ownerOf(at)][2], [Math.sin(at), Math.sin(0.37 * at), Math.cos(at)]),
  );
  const squares = range(side * (side - 1) - 1).flatMap((at) => [at, at + 1, at + side + 1, ~(at + side)]);
  const geometry = fbx.geometry(fbx.model('Skin', 0n, {}, 'Mesh'), points, squares);
  const clusters = bones.map((bone, index) => {
    const own = range(side * side).filter((at) => [ownerOf(at), joints[ownerOf(at)][1]].includes(index));
    return { bone, at: [...joints[index][2]], points: own, weights: own.map((at) => 0.5 + 0.3 * Math.sin(at)) };
  });
  fbx.skin(geometry, clusters);
  const times = range(frameCount).map((frame) => frame / 30);
  const [layer] = fbx.take('Dance', 0, times[frameCount - 1]);
  for (const [index, bone] of bones.entries()) {
    const [X, Y, Z] = range(3).map((axis) => ({
      times,
      values: times.map((time) => 20 * Math.sin((2 + axis) * time + index)),
    }));
    fbx.key(layer, bone, 'R', { X, Y, Z });
  }
  return fbx;
}

const ROOT = join(import.meta.dirname, '..');
const ROUNDS = 3;
/** Makes a process end by printing its own processor time, in ms. */
const STOPWATCH =
  'data:text/javascript,process.on("exit",()=>{const t=process.cpuUsage();console.log((t.user+t.system)/1000)})';

execFileSync(process.execPath, [join(ROOT, 'build/build.js'), 'cli']);
const folder = mkdtempSync(join(tmpdir(), 'manikin-bench-'));
const files = {
  'binary, mostly mesh': character(246, 150).binary(7700),
  'binary, mostly keys': character(10, 2260).binary(7700),
  text: character(122, 225).text(),
};
try {
  for (const [shape, bytes] of Object.entries(files)) {
    const path = join(folder, 'a.fbx');
    writeFileSync(path, bytes);
    const command = ['--import', STOPWATCH, join(ROOT, 'dist/cli/main.js'), 'eval', path, '--at', '0'];
    const times = range(ROUNDS).map(() => {
      const printed = execFileSync(process.execPath, command, {
        encoding: 'utf8',
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      return Number(printed.trim().split('\n').at(-1));
    });
    report(`import ${(bytes.length / 1e6).toFixed(1)} MB, ${shape}: processor time`, median(times), 'ms', {
      atMost: 3000,
    });
  }
} finally {
  rmSync(folder, { recursive: true });
}
