import { InputError } from '@manikin/shared/base/errors';
import { invert, rotate } from '@manikin/shared/base/math/quaternion';
import { rounded } from '@manikin/shared/base/math/scalar';
import { AXIS_NAMES, FORWARD, mainAxis, UP, type Vec3 } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { restOrigins } from '@manikin/shared/evaluate/kinematics/forward';
import { limbShape } from '@manikin/shared/evaluate/kinematics/limbShape';
import { limbRoles, rolesOf } from '@manikin/shared/evaluate/kinematics/roles';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import { bonesToEnd, isDetached } from '@manikin/shared/model/rig/limb';
import type { Limb, Rig } from '@manikin/shared/model/rig/rig';
import { isGuessed } from '@manikin/shared/tools/anatomy/soles';
import { extent, surveyOf } from '@manikin/shared/tools/anatomy/survey';
import { contactAtRest, setupOf } from '@manikin/shared/tools/rigging/setup';
import { about, type InputOptions, openInput } from '../inputs.ts';
import { mainRigOf } from '../rigs.ts';
import { chosenSequences } from '../selection.ts';
import { clearStatus, print, printTable } from '../terminal.ts';

// Bones are given by name, and one that the rig lacks as null. Lengths are in metres.

interface LimbInfo extends Pick<Limb, 'name' | 'kind' | 'side'> {
  /** Top to end. */
  readonly bones: readonly string[];
  readonly clavicle: string | null;
  /** Whether the last of `bones` hangs elsewhere in the hierarchy. */
  readonly detached: boolean;
  readonly twists: readonly string[];
  readonly followers: readonly string[];
  readonly toe: string | null;
  readonly fingers: Readonly<Record<string, readonly string[]>>;
  readonly length: number;
  /** In stage space, at rest. */
  readonly bend: readonly number[];
  readonly sole: { readonly guessed: boolean; readonly points: readonly (readonly number[])[] } | null;
}

interface RigInfo {
  readonly name: string;
  readonly boneCount: number;
  /** Unit vectors in the file's space. */
  readonly up: readonly number[];
  readonly forward: readonly number[];
  /** Along `up`, in the file's units. */
  readonly floor: number;
  readonly metresPerUnit: number;
  readonly height: number;
  readonly body: string | null;
  readonly pelvis: string | null;
  readonly spine: readonly string[];
  readonly neck: readonly string[];
  readonly head: string | null;
  readonly limbs: readonly LimbInfo[];
  /** Left, then right. */
  readonly pairs: readonly (readonly string[])[];
  readonly doubts: readonly string[];
}

const tidy = (vector: Vec3): number[] => vector.map((value) => rounded(value, 4) + 0);

function describe(rig: Rig): RigInfo {
  const nameOf = (bone: number): string | null => rig.bones[bone]?.name ?? null;
  const names = (bones: readonly number[]): string[] => bones.map((bone) => rig.bones[bone].name);
  const describeLimb = (limb: Limb): LimbInfo => {
    const { clavicle, toe, fingers, twists } = limbRoles(rig, limb);
    const points = limb.contacts.map((contact) => tidy(contactAtRest(rig, contact)));
    return {
      name: limb.name,
      kind: limb.kind,
      side: limb.side,
      bones: names(bonesToEnd(limb)),
      clavicle: nameOf(clavicle),
      detached: isDetached(limb),
      twists: names(twists),
      followers: names(limb.followers),
      toe: nameOf(toe),
      fingers: Object.fromEntries(fingers.map(({ name, bones }) => [name, names(bones)])),
      length: rounded(limbShape(rig, limb).reach, 4),
      bend: tidy(limb.bend),
      sole: points.length > 0 ? { guessed: isGuessed(rig, limb), points } : null,
    };
  };
  const { rotation, offset, metresPerUnit } = rig.stage;
  const { pelvis, spine, neck, head } = rolesOf(rig);
  const skin = skinOf(rig);
  const at = restOrigins(rig);
  return {
    name: rig.name,
    boneCount: rig.bones.length,
    up: tidy(rotate(invert(rotation), UP)),
    forward: tidy(rotate(invert(rotation), FORWARD)),
    floor: rounded(-offset[1] / metresPerUnit, 4) + 0,
    metresPerUnit,
    height: rounded(skin.count > 0 ? extent(surveyOf(rig, { skin }).flesh.flat(), UP)[1] : standingHeight(rig), 3),
    body: nameOf(rig.body),
    pelvis: nameOf(pelvis),
    spine: names(spine),
    neck: names(neck),
    head: nameOf(head),
    limbs: rig.limbs.map(describeLimb),
    pairs: setupOf(rig).pairs.map((pair) => names(pair.toSorted((a, b) => at[b][0] - at[a][0]))),
    doubts: rig.doubts ?? [],
  };
}

/** "+Y", or the vector if it lies along no axis. */
function inWords([x, y, z]: readonly number[]): string {
  const axis = mainAxis([x, y, z]);
  const along = [x, y, z][axis];
  return Math.abs(along) > 0.999 ? `${along > 0 ? '+' : '-'}${AXIS_NAMES[axis]}` : `(${x}, ${y}, ${z})`;
}

function notesOn({ detached, followers, fingers, toe, sole }: LimbInfo): string {
  const count = Object.keys(fingers).length;
  return [
    detached && 'its end hangs elsewhere',
    followers.length > 0 && `followed by ${followers.join(', ')}`,
    count > 0 && `${count} ${count === 1 ? 'finger' : 'fingers'}`,
    toe && `toe ${toe}`,
    sole && `${sole.guessed ? 'guessed ' : ''}sole of ${sole.points.length} points`,
  ]
    .filter(Boolean)
    .join(', ');
}

export async function rig(path: string, options: InputOptions & { json?: boolean; sequence?: string }): Promise<void> {
  const { project } = await openInput(path, options);
  const chosen = await about(path, () => {
    const found = options.sequence ? chosenSequences(project, [options.sequence])[0].rig : mainRigOf(project);
    if (found) return found;
    throw new InputError(
      project.sequences.length > 0 ? 'it has several rigs. Choose one with --sequence.' : 'it has no rig.',
    );
  });
  const info = describe(chosen);
  if (options.json) {
    clearStatus();
    console.log(JSON.stringify(info, null, 2));
    return;
  }
  print(
    `${info.name}: ${info.boneCount} bones, ${info.pairs.length} mirrored pairs, ${rounded(info.height, 2)} m tall`,
  );
  print(
    `Up is ${inWords(info.up)}, it faces ${inWords(info.forward)}, the floor is at ${info.floor}, and a unit is ${Number(info.metresPerUnit.toPrecision(4))} m.`,
  );
  const trunk = [info.pelvis, ...info.spine, ...info.neck, info.head].filter((name) => name !== null);
  if (info.limbs.length > 0) print(`Trunk: ${trunk.join(', ')}`);
  else print('It has no limbs.');
  printTable(
    ['Limb', 'Bones', 'Length', 'Notes'],
    info.limbs.map((limb) => [limb.name, limb.bones.join(', '), `${Math.round(1000 * limb.length)} mm`, notesOn(limb)]),
  );
  for (const doubt of info.doubts) print(`In doubt: ${doubt}`);
}
