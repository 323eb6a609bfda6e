import { LIMITS } from '../../base/limits.ts';
import type { Project } from '../../model/project/project.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { Driver } from '../../runtime/controller/driver.ts';
import type { DriverGraph } from '../../runtime/controller/graph.ts';
import { driverGraph } from './driverGraph.ts';
import { layeredValues } from './pose.ts';
import { RECORDED_INTERVAL, type Snapshot } from './snapshot.ts';
import { sequencesOfRig } from './transitions.ts';

/** A recording may take this share of the keys that a project can hold. */
const RECORDED_KEYS = LIMITS.keys / 4;

/** The editor's drivers on one rig of a project: what they show, and a recording of it. */
export class Drive {
  readonly rig: Rig;
  /** Those of the drivers' graph, in its order. */
  sequences: readonly Sequence[];
  /** The first carries the figure. Any other plays over it. */
  drivers: Driver[] = [];
  #graph: DriverGraph;
  #recording: Snapshot[] | null = null;
  /** In seconds. */
  #untilSnapshot = 0;

  constructor(project: Project, start: Sequence) {
    this.rig = start.rig;
    this.sequences = sequencesOfRig(project, start);
    this.#graph = driverGraph(project, this.sequences);
    this.addDriver(start);
  }

  /** It takes its speed and holding from the first. */
  addDriver({ name }: Sequence): void {
    this.drivers.push(this.#driverLike(this.drivers[0], name, 0));
  }

  /** The document's sequence that a driver is in. */
  sequenceOf({ controller }: Driver): Sequence {
    return this.sequences[controller.sequence];
  }

  /** Takes up an edit without losing the place or the request. False if the rig has no sequences left. */
  follow(project: Project): boolean {
    const sequences = sequencesOfRig(project, this);
    if (sequences.length === 0 || sequences[0].rig !== this.rig) return false;
    const graph = driverGraph(project, sequences);
    if (JSON.stringify(graph) !== JSON.stringify(this.#graph)) {
      this.#graph = graph;
      this.drivers = this.drivers.map((driver) => this.#carriedOver(driver, sequences));
    }
    this.sequences = sequences;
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

  /** Each of the rig's channels, in counts. */
  values(): Float64Array {
    return layeredValues(this.sequences, this.#layers());
  }

  /** In seconds, or null when not recording. */
  get recorded(): number | null {
    return this.#recording && ((this.#recording.length - 1) * RECORDED_INTERVAL) / 1000;
  }

  get isRecordingFull(): boolean {
    return (this.#recording?.length ?? 0) >= Math.min(LIMITS.frames, RECORDED_KEYS / this.rig.channels.length);
  }

  startRecording(): void {
    this.#recording = [];
    this.#snapshot(this.#recording);
  }

  stopRecording(): Snapshot[] {
    const snapshots = this.#recording ?? [];
    this.#recording = null;
    return snapshots;
  }

  #layers(): Snapshot['layers'] {
    return this.drivers.map(({ samples }) => samples);
  }

  #play(seconds: number): void {
    for (const driver of this.drivers) driver.update(seconds);
  }

  #snapshot(recording: Snapshot[]): void {
    recording.push({ sequences: this.sequences, layers: this.#layers(), placement: this.drivers[0].placement });
    this.#untilSnapshot = RECORDED_INTERVAL / 1000;
  }

  #driverLike(model: Driver | undefined, name: string, time: number): Driver {
    const driver = new Driver(this.#graph);
    driver.select(name, time);
    driver.speed = model?.speed ?? 1;
    driver.holdRequests = model?.holdRequests ?? true;
    return driver;
  }

  #carriedOver(old: Driver, sequences: readonly Sequence[]): Driver {
    const renewed = (before: Sequence | undefined): Sequence | undefined =>
      sequences.find(({ id }) => id === before?.id);
    const { name } = renewed(this.sequenceOf(old)) ?? sequences[0];
    const driver = this.#driverLike(old, name, old.samples[0].time);
    driver.placement = old.placement;
    const { pending } = old;
    const wanted = renewed(this.sequences.find((sequence) => sequence.name === pending?.sequence));
    if (pending && wanted)
      driver.request(wanted.name, { ...pending, frame: Math.min(pending.frame, wanted.frameCount - 1) });
    return driver;
  }
}
