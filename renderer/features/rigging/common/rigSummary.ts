import { plural } from '@manikin/shared/base/text';
import type { Rig } from '@manikin/shared/model/rig/rig';

export function rigSummary({ bones, limbs }: Rig): string {
  const counts = ['arm', 'leg', 'wing', 'tail'].flatMap((kind) => {
    const count = limbs.filter((limb) => limb.kind === kind).length;
    return count > 0 ? plural(count, kind) : [];
  });
  return [plural(bones.length, 'bone'), ...(counts.length > 0 ? counts : ['no limbs'])].join(', ');
}
