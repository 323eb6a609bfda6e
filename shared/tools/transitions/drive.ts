import { LIMITS } from '../../base/limits.ts';
import { type Matrices, orientationOf } from '../../base/math/matrix.ts';
import { distance } from '../../base/math/vector.ts';
import { reachFor } from '../../evaluate/kinematics/inverse.ts';
import { Poser } from '../../evaluate/kinematics/poser.ts';
import { fitValues, matricesOfPose, restPose, runtimeSkeleton } from '../../evaluate/runtimePose.ts';
import type { Project } from '../../model/project/project.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { contactPlace } from '../../model/rig/skin.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { frameToTime } from '../../model/sequence/time.ts';
import type { Pose } from '../../runtime/clip/pose.ts';
import { Driver } from '../../runtime/controller/driver.ts';
import type { DriverGraph } from '../../runtime/controller/graph.ts';
import type { GraphBlender } from '../../runtime/controller/graphBlender.ts';
import { legsOf } from '../feet/legs.ts';
import { driverGraph } from './driverGraph.ts';
import { stateNames, steeringOfSequences } from './graphSteering.ts';
import { holdFeetByKeys, keyBlender, valuesAt } from './pose.ts';
import type { Recording, Snapshot } from './snapshot.ts';
import { sequencesOfRig } from './transitions.ts';

/** A recording may take this share of the keys that a project can hold. */
const RECORDED_KEYS = LIMITS.keys / 4;
/** Frames a second. A recording has the least multiple of the project's rate that reaches this. */
const MIN_RECORDED_RATE = 50;

/** In seconds. A blend is entered from this far before its exit, since an exit fires as its frame is reached. */
const RUN_UP = 1e-6;

function secondsAt(sequence: Sequence, frame: number): number {
  return frameToTime(sequence, Math.min(frame, sequence.frameCount - 1)) / 1000;
}

/** Takes a driver as far into a blend as another is. If the exit is gone, it stays where the other's source is. */
function replayBlend(driver: Driver, { controller, samples, speed }: Driver, low: Sequence, high: Sequence): void {
  const isReverse = controller.rate < 0;
  const along = controller.elapsed / controller.duration;
  const [source, destination] = isReverse ? [high, low] : [low, high];
  const exit = secondsAt(source, isReverse ? controller.nextFrame : controller.frame);
  driver.speed = isReverse ? -1 : 1;
  driver.select(source.name, exit - driver.speed * RUN_UP);
  driver.request(destination.name);
  driver.update(RUN_UP);
  if (driver.status === 'blending') {
    driver.update((isReverse ? 1 - along : along) * (driver.transition?.blend ?? 0));
    driver.cancel();
  } else driver.select(source.name, samples[isReverse ? 1 : 0].time);
  driver.speed = speed;
}

function isSameGraph(a: DriverGraph, b: DriverGraph): boolean {
  const isSame = (one: unknown, other: unknown): boolean =>
    one === other || JSON.stringify(one) === JSON.stringify(other);
  const rest = (graph: DriverGraph): unknown => ({ ...graph, sequences: null, figure: null });
  return (
    a.sequences.length === b.sequences.length &&
    a.sequences.every((sequence, index) => isSame(sequence, b.sequences[index])) &&
    isSame(rest(a), rest(b))
  );
}

/** In metres. */
const SOLE_MISS = 0.0005;

/** A joint of two axes cannot take every turn of a blend, so each sole's lowest point is put back where it was shown. */
function withSolesAt(rig: Rig, values: Float64Array, shown: Matrices): Float64Array {
  const poser = new Poser(rig, values);
  for (const leg of legsOf(rig)) {
    const point = leg.contacts.reduce((a, b) => (contactPlace(shown, b)[1] < contactPlace(shown, a)[1] ? b : a));
    const goal = {
      position: contactPlace(shown, point),
      rotation: orientationOf(shown, leg.end),
      point,
      keepsBend: true,
    };
    if (distance(poser.point(point), goal.position) > SOLE_MISS) reachFor(poser, leg, goal);
  }
  return poser.values;
}

function idsByName(project: Project, sequences: readonly Sequence[]): Map<string, string> {
  return new Map([...stateNames(steeringOfSequences(project, sequences), sequences)].map(([id, name]) => [name, id]));
}

/** The editor's drivers on one rig of a project: what they show, and a recording of it. */
export class Drive {
  readonly rig: Rig;
  /** Those of the drivers' graph, in its order. */
  sequences: readonly Sequence[];
  /** The id of each sequence and blend space, by its name in the graph. */
  stateIds: ReadonlyMap<string, string>;
  /** The first carries the figure. Any other plays over it. */
  drivers: Driver[] = [];
  #graph: DriverGraph;
  #blender: GraphBlender;
  readonly #pose: Pose;
  /** The project's, and the recording's. */
  #rates = { project: 1, recorded: 1 };
  #recording: Snapshot[] | null = null;
  /** In seconds. */
  #untilSnapshot = 0;

  constructor(project: Project, start: Sequence) {
    this.rig = start.rig;
    this.sequences = sequencesOfRig(project, start);
    this.#graph = driverGraph(project, this.sequences);
    this.#blender = keyBlender(this.sequences);
    holdFeetByKeys(this.#graph, this.sequences);
    this.stateIds = idsByName(project, this.sequences);
    this.#pose = restPose(this.rig);
    this.addDriver(start);
  }

  /** It takes its speed and holding from the first. */
  addDriver({ name }: Sequence): void {
    this.drivers.push(this.#driverLike(this.drivers[0], name, 0));
  }

  /** The document's sequence that a driver is in. */
  sequenceOf({ graph, sequence }: Driver): Sequence {
    return this.sequences[graph.sequences.indexOf(sequence)];
  }

  /** Takes up an edit without losing the place or the request. False if the rig has no sequences left. */
  follow(project: Project): boolean {
    const sequences = sequencesOfRig(project, this);
    if (sequences.length === 0 || sequences[0].rig !== this.rig) return false;
    const graph = driverGraph(project, sequences);
    if (!isSameGraph(graph, this.#graph)) {
      this.#graph = graph;
      this.drivers = this.drivers.map((driver) => this.#carriedOver(driver, sequences));
    }
    this.sequences = sequences;
    this.stateIds = idsByName(project, sequences);
    this.#blender = keyBlender(sequences);
    holdFeetByKeys(this.#graph, sequences);
    return true;
  }

  update(seconds: number): void {
    let left = seconds;
    while (this.#recording && !this.isRecordingFull && left >= this.#untilSnapshot) {
      left -= this.#untilSnapshot;
      this.#play(this.#untilSnapshot);
      this.#snapshot(this.#recording);
    }
    this.#untilSnapshot -= left;
    this.#play(left);
  }

  /** Each bone's stage matrix, in place: the first driver's `placement` says where the figure stands. */
  matrices(out?: Matrices): Matrices {
    return matricesOfPose(this.rig, this.#blender.sample(this.drivers, this.#pose), out);
  }

  /** The rig's channels that give the pose, in counts, with angles near those of `previous`. */
  values(previous?: Float64Array): Float64Array {
    const { rig, sequences } = this;
    const { samples } = this.drivers[0];
    const sampled = samples.map(({ sequence, time }) => valuesAt(sequences[sequence], time));
    const guess = Float64Array.from(rig.channels, ({ bone }, channel) =>
      bone < 0
        ? samples.reduce((sum, { weight }, at) => sum + weight * sampled[at][channel], 0)
        : (previous ?? sampled[0])[channel],
    );
    const pose = this.#blender.sample(this.drivers, this.#pose);
    return withSolesAt(rig, fitValues(rig, pose, guess), matricesOfPose(rig, pose));
  }

  /** Whether a driver, by its index, has any bone. */
  shows(driver: number): boolean {
    return runtimeSkeleton(this.rig).order.some((bone) => this.#blender.playerOf(bone, this.drivers) === driver);
  }

  /** In seconds, or null when not recording. */
  get recorded(): number | null {
    return this.#recording && (this.#recording.length - 1) / this.#rates.recorded;
  }

  get isRecordingFull(): boolean {
    return (this.#recording?.length ?? 0) >= Math.min(LIMITS.frames, RECORDED_KEYS / this.rig.channels.length);
  }

  startRecording(frameRate: number): void {
    this.#rates = { project: frameRate, recorded: frameRate * Math.ceil(MIN_RECORDED_RATE / frameRate) };
    this.#recording = [];
    this.#snapshot(this.#recording);
  }

  /** What was recorded, cut to whole frames at the project's rate. Null if that is nothing. */
  stopRecording(): Recording | null {
    const snapshots = this.#recording ?? [];
    const { project, recorded: rate } = this.#rates;
    const multiple = Math.round(rate / project);
    const intervals = multiple * Math.floor((snapshots.length - 1) / multiple);
    this.#recording = null;
    return intervals > 0 ? { rate, snapshots: snapshots.slice(0, intervals + 1) } : null;
  }

  #layers(): Snapshot['layers'] {
    return this.drivers.map(({ samples }) => samples);
  }

  #play(seconds: number): void {
    for (const driver of this.drivers) driver.update(seconds);
  }

  #snapshot(recording: Snapshot[]): void {
    const values = this.values(recording.at(-1)?.values);
    const poser = new Poser(this.rig, values);
    // A path has no height, so the ground's goes into the body's keys.
    poser.move(this.rig.body, [0, this.drivers[0].place[1], 0]);
    recording.push({
      sequences: this.sequences,
      layers: this.#layers(),
      values: poser.values,
      placement: this.drivers[0].placement,
    });
    this.#untilSnapshot = 1 / this.#rates.recorded;
  }

  #driverLike(model: Driver | undefined, name: string, time: number): Driver {
    const driver = new Driver(this.#graph);
    driver.select(name, time);
    driver.speed = model?.speed ?? 1;
    driver.holdRequests = model?.holdRequests ?? true;
    return driver;
  }

  /** A driver on the new graph that is halted, blending or waiting as the old one is. */
  #carriedOver(old: Driver, sequences: readonly Sequence[]): Driver {
    const renewed = (before: Sequence | undefined): Sequence | undefined =>
      sequences.find(({ id }) => id === before?.id);
    const { controller, pending } = old;
    const [low, high] = [controller.sequence, controller.nextSequence].map((index) => renewed(this.sequences[index]));
    const driver = this.#driverLike(old, (low ?? sequences[0]).name, old.samples[0].time);
    if (low && controller.halted) {
      const frame = Math.min(controller.frame, low.frameCount - 1);
      driver.select(low.name, secondsAt(low, frame));
      driver.request(low.name, { frame, stop: true });
    } else if (low && high && controller.blending) replayBlend(driver, old, low, high);
    driver.carryOn(old);
    const wanted = renewed(this.sequences.find((sequence) => sequence.name === pending?.sequence));
    if (pending && wanted) {
      driver.request(wanted.name, { frame: Math.min(pending.frame, wanted.frameCount - 1), stop: pending.stop });
    }
    return driver;
  }
}
