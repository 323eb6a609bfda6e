import { blendPoses } from '../clip/blend.ts';
import { Pose, requireMatch } from '../clip/pose.ts';
import type { Skeleton } from '../clip/skeleton.ts';
import type { FootHolder } from './footHolder.ts';
import type { Legs } from './legs.ts';
import { MAX_SAMPLES, type Mix } from './mix.ts';
import { placeFeet } from './placeFeet.ts';
import { winnerOf } from './priority.ts';

/** Where the poses of one of a graph's sequences come from: a built clip in a game, and the keys in the editor. */
export interface SequencePoses {
  /** The bones that it drives, or null for all. */
  readonly parts: ReadonlySet<number> | null;
  readonly priority: number;
  /** Writes the whole pose, in place, at a time in seconds. */
  sample(at: { readonly time: number }, pose: Pose): Pose;
}

/** What a pose is made from. A `Driver` is one. */
export interface Player {
  readonly mix: Mix;
  /** How much it shows over a player that it wins a bone from. */
  readonly presence: number;
  readonly feet?: FootHolder;
}

interface Weighted {
  pose: Pose;
  weight: number;
  mask?: Float32Array;
}

/** Turns what drivers say into a pose. A game and the editor both play a graph through this. */
export class GraphBlender {
  readonly #skeleton: Skeleton;
  readonly #sequences: readonly SequencePoses[];
  readonly #legs: Legs | null;
  /** A list of layers for each count of samples, and the two that lay one player over the others. */
  readonly #layers: Weighted[][];
  readonly #over: readonly Required<Weighted>[];
  /** By bone: whether any player has it so far. */
  readonly #taken: Uint8Array;
  readonly #at = { time: 0.5 };

  /** @param sequences One for each of the graph's, in its order. */
  constructor(skeleton: Skeleton, sequences: readonly SequencePoses[], legs: Legs | null = null) {
    this.#skeleton = skeleton;
    this.#sequences = sequences;
    this.#legs = legs;
    const layers = Array.from({ length: MAX_SAMPLES }, (): Weighted => ({ pose: new Pose(skeleton), weight: 0.5 }));
    this.#layers = Array.from({ length: MAX_SAMPLES + 1 }, (_, count) => layers.slice(0, count));
    this.#over = [0, 1].map(() => ({
      pose: new Pose(skeleton),
      weight: 1,
      mask: new Float32Array(skeleton.boneCount),
    }));
    this.#taken = new Uint8Array(skeleton.boneCount);
  }

  /** Which of several players has a bone. −1 if none does. */
  playerOf(bone: number, players: readonly Player[]): number {
    return winnerOf(players, ({ mix }) => {
      const { parts, priority } = this.#sequences[mix.sequences[0]];
      return parts?.has(bone) === false ? null : priority;
    });
  }

  /** The pose that several players make together. A bone that none of them has is at rest. */
  sample(players: readonly Player[], pose: Pose): Pose {
    requireMatch(pose.kind === 'pose' ? pose : pose.reset(), this.#skeleton, 'pose');
    if (players.length === 1 && !this.#sequences[players[0].mix.sequences[0]].parts) this.#blend(players[0].mix, pose);
    else this.#layOver(players, pose);
    const feet = players.length > 0 ? players[0].feet : undefined;
    const legs = this.#legs;
    if (legs && feet?.corrects && (players.length === 1 || this.#hasLegs(players, legs)))
      placeFeet(legs, feet, pose.edit());
    return pose;
  }

  #hasLegs(players: readonly Player[], { legs }: Legs): boolean {
    const { priority: own } = this.#sequences[players[0].mix.sequences[0]];
    for (let at = 1; at < players.length; at++) {
      const { parts, priority } = this.#sequences[players[at].mix.sequences[0]];
      if (priority < own && parts?.has(legs[0].top) !== false && players[at].presence > 0) return false;
    }
    return true;
  }

  /** Lays each player over those that it wins against, by its presence. */
  #layOver(players: readonly Player[], pose: Pose): void {
    const under = this.#over[0];
    const over = this.#over[1];
    const taken = this.#taken.fill(0);
    under.pose = pose.reset();
    let last = -1;
    for (let round = 0; round < players.length; round++) {
      last = this.#nextToLay(players, last);
      const { mix, presence } = players[last];
      const { parts } = this.#sequences[mix.sequences[0]];
      for (let bone = 0; bone < taken.length; bone++) {
        const has = parts === null || parts.has(bone);
        over.mask[bone] = !has ? 0 : taken[bone] && last > 0 ? presence : 1;
        under.mask[bone] = 1 - over.mask[bone];
        if (has) taken[bone] = 1;
      }
      this.#blend(mix, over.pose);
      blendPoses(this.#over, pose);
    }
  }

  /** Players are laid from the largest priority to the smallest, and on a tie from the last to the first. */
  #nextToLay(players: readonly Player[], last: number): number {
    const limit = last < 0 ? Infinity : this.#sequences[players[last].mix.sequences[0]].priority;
    let next = -1;
    let largest = -Infinity;
    for (let at = 0; at < players.length; at++) {
      const { priority } = this.#sequences[players[at].mix.sequences[0]];
      if (priority > limit || (priority === limit && at >= last) || priority < largest) continue;
      next = at;
      largest = priority;
    }
    return next;
  }

  #blend({ count, sequences, times, weights }: Mix, out: Pose): void {
    const layers = this.#layers[count];
    for (let at = 0; at < count; at++) {
      this.#at.time = times[at];
      this.#sequences[sequences[at]].sample(this.#at, count === 1 ? out : layers[at].pose);
      layers[at].weight = Math.min(weights[at], 1);
    }
    if (count > 1) blendPoses(layers, out);
  }
}
