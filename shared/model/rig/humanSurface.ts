import type { Vec3 } from '../../base/math/vector.ts';
import { leftLimbShells } from './humanLimbs.ts';
import { humanBone, humanPoint, mirroredName, mirroredPlace } from './humanSkeleton.ts';
import { trunkShells } from './humanTrunk.ts';
import type { ContactPoint } from './rig.ts';
import type { Shell } from './shell.ts';
import { type Facet, type Surface, skinOfPoints } from './surface.ts';

/** Exported weights are bytes. With shares in such steps, an engine shows what the editor does. */
const WEIGHT_STEPS = 255;

function mirrored({ places, triangles, bind }: Shell): Shell {
  return {
    places: places.map(mirroredPlace),
    triangles: triangles.map(({ corners: [a, b, c], finish }) => ({
      corners: [a, c, b],
      finish: finish === 'left' ? 'right' : finish,
    })),
    bind: (place) => {
      const [bone, other, share] = bind(mirroredPlace(place));
      return [mirroredName(bone), mirroredName(other), share];
    },
  };
}

function vertexAt({ bind }: Shell, place: Vec3): ContactPoint {
  const [bone, other, share] = bind(place);
  const [main, lesser] = (share > 0.5 ? [other, bone] : [bone, other]).map(humanBone);
  const weight = Math.floor(Math.min(share, 1 - share) * WEIGHT_STEPS) / WEIGHT_STEPS;
  const own = humanPoint(main, place);
  return weight > 0 ? { ...own, blend: [{ ...humanPoint(lesser, place), weight }] } : own;
}

function buildSurface(): Surface {
  const left = leftLimbShells();
  const vertices: ContactPoint[] = [];
  const facets: Facet[] = [];
  for (const shell of [...trunkShells(), ...left, ...left.map(mirrored)]) {
    const first = vertices.length;
    for (const place of shell.places) vertices.push(vertexAt(shell, place));
    for (const { corners, finish } of shell.triangles) {
      const [a, b, c] = corners.map((corner) => first + corner);
      const bone = vertices[vertices[b].bone === vertices[c].bone ? b : a].bone;
      facets.push({ corners: [a, b, c], finish, bone });
    }
  }
  return { skin: skinOfPoints(vertices), facets };
}

let surface: Surface | undefined;

/** The built-in human's skin and its triangles, made when they are first needed. */
export function humanSurface(): Surface {
  surface ??= buildSurface();
  return surface;
}
