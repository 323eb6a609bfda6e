// Importing FBX files of 4 MB. Each is read in a fresh process, so nothing has been optimised yet.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { range } from '@manikin/shared/base/math/scalar';
import { openFile } from '@manikin/shared/formats/open';
import { MadeUpFbx } from '../testing/madeUpFbx.ts';
import { cpuTime, report } from './measure.ts';

const BONES = 65;

/** Five chains of bones under a root, a grid of squares that they bend, and a take that turns every bone. */
function character(side: number, frameCount: number): MadeUpFbx {
  const fbx = new MadeUpFbx();
  const bones: bigint[] = [];
  for (const bone of range(BONES)) {
    const parent = bone === 0 ? 0n : bones[Math.max(bone - 5, 0)];
    bones.push(
      fbx.model(`Bone${bone}`, parent, { 'Lcl Translation': [(bone % 5) - 2, 12, 0], PreRotation: [0, bone, 0] }),
    );
  }
  const points = range(side * side).flatMap((at) => [(at % side) + Math.sin(at), (170 * at) / side ** 2, Math.cos(at)]);
  const squares = range(side * (side - 1) - 1).flatMap((at) => [at, at + 1, at + side + 1, ~(at + side)]);
  const geometry = fbx.geometry(fbx.model('Skin', 0n, {}, 'Mesh'), points, squares);
  const clusters = bones.map((bone, index) => {
    const own = range(side * side).filter((at) => (at + index) % BONES < 2);
    return { bone, at: [0, 0, 0], points: own, weights: own.map((at) => 0.5 + 0.3 * Math.sin(at)) };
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

if (process.argv[2] === 'read') {
  // The product ships compiled, so turning its TypeScript into JavaScript is no part of an import.
  await import('@manikin/shared/formats/fbx/import');
  const bytes = new Uint8Array(readFileSync(0));
  console.log(await cpuTime(() => openFile(bytes, 'a.fbx')));
} else {
  const files = {
    'binary, mostly mesh': character(250, 150).binary(7700),
    'binary, mostly keys': character(10, 2300).binary(7700),
    text: character(122, 225).text(),
  };
  for (const [shape, input] of Object.entries(files)) {
    const time = Number(execFileSync(process.execPath, ['--import', 'tsx', import.meta.filename, 'read'], { input }));
    report(`import ${(input.length / 1e6).toFixed(1)} MB, ${shape}: processor time`, time, 'ms', { atMost: 3000 });
  }
}
