import { originOf } from '@manikin/shared/base/math/matrix';
import { placedPoint } from '@manikin/shared/base/math/placement';
import { distance, type Vec3 } from '@manikin/shared/base/math/vector';
import { exportProject } from '@manikin/shared/formats/exportProject';
import { skinOf } from '@manikin/shared/formats/gltf/skin';
import {
  type Clip,
  Driver,
  GraphClips,
  type GraphFile,
  openClip,
  openSkeleton,
  Pose,
  readGraph,
  type Skeleton,
} from '@manikin/shared/index';
import { DEFAULT_EXPORT_SETTINGS } from '@manikin/shared/model/project/exportSettings';
import { EMPTY_PROJECT, type Project } from '@manikin/shared/model/project/project';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { clipsFor } from '@manikin/shared/tools/gait/clips';
import { addGaitSet } from '@manikin/shared/tools/gait/inProject';
import { GaitMaker } from '@manikin/shared/tools/gait/newGait';
import { styleSettings } from '@manikin/shared/tools/gait/styles';
import { fleshOf } from '@manikin/shared/tools/weight/flesh';

export function projectWithSet(rig: Rig): Project {
  const maker = new GaitMaker(rig, styleSettings('neutral'), { flesh: fleshOf(rig, skinOf(rig)) });
  return addGaitSet(
    EMPTY_PROJECT,
    clipsFor(rig).map(({ name }) => maker.make(name)),
  );
}

/** A project as a game has it. */
export interface Game {
  readonly graph: GraphFile;
  readonly skeleton: Skeleton;
  readonly built: readonly Clip[];
  readonly clips: GraphClips;
}

export async function builtGame(project: Project, settings = {}): Promise<Game> {
  const { files } = await exportProject(
    project,
    { ...DEFAULT_EXPORT_SETTINGS, format: 'clip', ...settings },
    { baseName: 'hero' },
  );
  const read = (name: string | null): Uint8Array => files.find((file) => file.name === name)?.bytes ?? new Uint8Array();
  const graph = readGraph(read('hero.graph.json'));
  const skeleton = openSkeleton(read(graph.skeleton));
  const built = graph.sequences.map(({ clip }) => openClip(read(clip)));
  return { graph, skeleton, built, clips: new GraphClips(graph, skeleton, built) };
}

/** One character of a game, whose bones are watched. Its skeleton must be in metres. */
export class Watched {
  readonly driver: Driver;
  readonly drivers: Driver[];
  /** For each frame played, where each watched bone was in the world. */
  readonly frames: Vec3[][] = [];
  readonly #game: Game;
  readonly #pose: Pose;
  readonly #bones: readonly number[];

  constructor(game: Game, bones: readonly string[]) {
    this.driver = new Driver(game.graph);
    this.drivers = [this.driver];
    this.#game = game;
    this.#pose = new Pose(game.skeleton);
    this.#bones = bones.map((name) => game.skeleton.findBone(name));
    this.play(0);
  }

  /** Sets parameters, plays, and gives the velocity at the end: m/s forward and to the left. */
  play(seconds: number, parameters: Record<string, number> = {}, rate = 60): [forward: number, left: number] {
    const { driver } = this;
    for (const [name, value] of Object.entries(parameters)) driver.setParameter(name, value);
    let before = driver.placement;
    for (let frame = 0; frame < Math.max(Math.round(seconds * rate), 1); frame++) {
      before = driver.placement;
      for (const each of this.drivers) each.update(seconds > 0 ? 1 / rate : 0);
      const model = Float64Array.from(this.#game.clips.sample(this.drivers, this.#pose).computeModel());
      this.frames.push(
        this.#bones.map((bone) => {
          const [x, y, z] = placedPoint(driver.placement, originOf(model, bone));
          return [x, y + driver.place[1], z];
        }),
      );
    }
    const [x, , z] = placedPoint({ x: 0, z: 0, heading: -before.heading }, [
      driver.placement.x - before.x,
      0,
      driver.placement.z - before.z,
    ]);
    return [z * rate, x * rate];
  }

  /** In mm: the furthest that a watched bone has gone over the ground while within `band` metres of its first height. */
  worstSlide(band = 0.008, ground: (x: number, z: number) => number = () => 0): { slide: number; frame: number } {
    let worst = { slide: 0, frame: 0 };
    for (const bone of this.#bones.keys()) {
      let landed: Vec3 | null = null;
      for (const [frame, places] of this.frames.entries()) {
        const [x, y, z] = places[bone];
        landed = y - ground(x, z) > this.frames[0][bone][1] + band ? null : (landed ?? [x, 0, z]);
        const slide = landed ? 1000 * distance(landed, [x, 0, z]) : 0;
        if (slide > worst.slide) worst = { slide, frame };
      }
    }
    return worst;
  }

  /** In mm: the greatest change in a watched bone's step from one frame to the next. */
  worstJolt(): number {
    const jolts = this.frames
      .slice(2)
      .flatMap((places, at) =>
        places.map((place, bone) =>
          Math.hypot(
            ...place.map((value, axis) => value - 2 * this.frames[at + 1][bone][axis] + this.frames[at][bone][axis]),
          ),
        ),
      );
    return 1000 * jolts.reduce((a, b) => Math.max(a, b));
  }
}
