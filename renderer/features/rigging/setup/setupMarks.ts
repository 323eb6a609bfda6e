import { add, scale, type Vec3 } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { restOrigins } from '@manikin/shared/evaluate/kinematics/forward';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { contactAtRest } from '@manikin/shared/tools/rigging/setup';
import { ConeGeometry, Group, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from 'three';
import { redraw, stage } from '../../../editor/stage.ts';
import { colour } from '../../../ui/colours.ts';

const DOT = new SphereGeometry(1, 12, 8);
/** Points along +Z. */
const ARROW = new ConeGeometry(1, 3.5, 12).rotateX(Math.PI / 2);

/** Marks, over the rest pose, the contact points, each bend, the facing and one bone. Call the result to remove them. */
export function showSetupMarks(rig: Rig, bone: number): () => void {
  const size = 0.009 * standingHeight(rig);
  const at = restOrigins(rig);
  const materials: MeshBasicMaterial[] = [];
  const group = new Group();
  const mark = (token: string, place: Vec3, radius: number, direction?: Vec3): void => {
    const material = new MeshBasicMaterial({ color: colour(token), depthTest: false, transparent: true });
    const mesh = new Mesh(direction ? ARROW : DOT, material);
    mesh.position.set(...place);
    mesh.scale.setScalar(radius);
    mesh.renderOrder = 10;
    if (direction) mesh.lookAt(new Vector3(...add(place, direction)));
    materials.push(material);
    group.add(mesh);
  };
  for (const { side, bones, bend, contacts } of rig.limbs) {
    if (bones.length > 1) mark(side, add(at[bones[1]], scale(bend, 6 * size)), 1.5 * size, bend);
    for (const contact of contacts) mark('warning', contactAtRest(rig, contact), 0.6 * size);
  }
  mark('axis-z', [0, 0, Math.max(...at.map(([, , z]) => z)) + 20 * size], 3 * size, [0, 0, 1]);
  if (bone >= 0) mark('accent', at[bone], 2 * size);
  stage.three?.().scene.add(group);
  redraw();
  return () => {
    group.removeFromParent();
    for (const material of materials) material.dispose();
    redraw();
  };
}
