import type { Matrices } from '@manikin/shared/base/math/matrix';
import { ORIGIN } from '@manikin/shared/base/math/placement';
import type { Vec3 } from '@manikin/shared/base/math/vector';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import { sizeOf } from '@manikin/shared/tools/feet/legs';
import type { Drive } from '@manikin/shared/tools/transitions/drive';
import { figureAt } from '@manikin/shared/tools/transitions/figure';
import { soleSlip } from '@manikin/shared/tools/transitions/measure';
import { Vector3 } from 'three';
import { orbit } from '../../editor/camera.ts';
import { useFloor } from '../../editor/floor.ts';
import { Controls } from './controls.ts';
import { courseHeight } from './course.ts';

const UP = new Vector3(0, 1, 0);
/** In heights of the figure: where the camera is put, and what it looks at. */
const VIEW = { from: new Vector3(0.9, 1.1, -2.6), at: new Vector3(0, 0.42, 0) };
/** In ms: how quickly the camera swings in behind. */
const CAMERA_LAG = 250;

/** A drive that the player steers over the course, with the camera behind it. */
export class OnCourse {
  /** In mm: how far the foot that last left the ground, or one that is on it, has slid. */
  slip = 0;
  readonly groundHeight: (x: number, z: number) => number;
  readonly #drive: Drive;
  readonly #controls: Controls;
  readonly #restore: () => void;
  /** What the controls last asked for. They set only what changes, so the panel can steer too. */
  readonly #asked = new Map<string, number>();
  #followed = { heading: 0, height: 0 };
  #soles: readonly (readonly Vec3[])[] = [];
  #slips: number[] = [];

  constructor(drive: Drive, onEscape: () => void) {
    const [driver] = drive.drivers;
    const [position, target, floor] = [orbit.object.position.clone(), orbit.target.clone(), useFloor.getState()];
    this.#drive = drive;
    this.#controls = new Controls(onEscape);
    this.groundHeight = (x, z) => courseHeight(sizeOf(drive.rig), x, z);
    this.#restore = () => {
      orbit.object.position.copy(position);
      orbit.target.copy(target);
      orbit.update();
      useFloor.setState({ mode: floor.mode });
    };
    driver.groundHeight = this.groundHeight;
    driver.placement = ORIGIN;
    if (driver.graph.start) driver.select(driver.graph.start);
    useFloor.setState({ mode: 'moving' });
    orbit.object.position.copy(VIEW.from).multiplyScalar(standingHeight(drive.rig));
    orbit.target.copy(VIEW.at).multiplyScalar(standingHeight(drive.rig));
    orbit.update();
  }

  stop(): void {
    this.#controls.stop();
    this.#restore();
  }

  /** Before each update. */
  steer(): void {
    const [driver] = this.#drive.drivers;
    for (const [name, value] of Object.entries(this.#controls.read(driver.graph))) {
      const isKnown = driver.graph.parameters?.some((parameter) => parameter.name === name);
      // A trigger resets itself, and setting it back here could be before a transition has seen it.
      if (isKnown && (name === 'jump' ? value > 0 : value !== (this.#asked.get(name) ?? 0)))
        driver.setParameter(name, value);
      this.#asked.set(name, value);
    }
  }

  /** After each update. */
  follow(elapsedMs: number): void {
    const [, height, , heading] = this.#drive.drivers[0].place;
    const turn = (heading - this.#followed.heading) * (1 - Math.exp(-elapsedMs / CAMERA_LAG));
    const { position } = orbit.object;
    position.sub(orbit.target).applyAxisAngle(UP, turn);
    orbit.target.y += height - this.#followed.height;
    position.add(orbit.target);
    orbit.update();
    this.#followed = { heading: this.#followed.heading + turn, height };
  }

  /** Takes the pose that is about to be drawn. */
  measure(matrices: Matrices): void {
    const [driver] = this.#drive.drivers;
    const soles = figureAt(this.#drive.rig, matrices, driver.placement).soles.map((sole) =>
      sole.map(([x, y, z]): Vec3 => [x, y + driver.place[1] - this.groundHeight(x, z), z]),
    );
    this.#slips = soles.map((sole, leg) => {
      const step = this.#soles[leg] ? 1000 * soleSlip([this.#soles[leg], sole]) : 0;
      const isUp = sole.every(([, y]) => y > 0.03 * sizeOf(this.#drive.rig));
      if (isUp && this.#slips[leg] > 0) this.slip = this.#slips[leg];
      return isUp ? 0 : (this.#slips[leg] ?? 0) + step;
    });
    this.#soles = soles;
  }
}
