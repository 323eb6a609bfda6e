import type { Matrices } from '@manikin/shared/base/math/matrix';
import { ORIGIN } from '@manikin/shared/base/math/placement';
import { range, rounded } from '@manikin/shared/base/math/scalar';
import { add, type Vec3 } from '@manikin/shared/base/math/vector';
import { addSequences } from '@manikin/shared/edit/project';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { frameToTime } from '@manikin/shared/model/sequence/time';
import type { Driver } from '@manikin/shared/runtime/controller/driver';
import { Drive } from '@manikin/shared/tools/transitions/drive';
import { bakeRecording } from '@manikin/shared/tools/transitions/recording';
import type { Recording } from '@manikin/shared/tools/transitions/snapshot';
import type { PlacedTransition } from '@manikin/shared/tools/transitions/transitions';
import { framePoints } from '../../editor/camera.ts';
import { onEditorChange } from '../../editor/createStore.ts';
import { committedProject, currentProject, editBeneathGesture, useDocument } from '../../editor/document.ts';
import { standAt } from '../../editor/floor.ts';
import { enterArea, showPanel } from '../../editor/layout.ts';
import { notify } from '../../editor/notices.ts';
import { play, playheadTime, setPlaying, setPoseSource } from '../../editor/playback.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { redraw, stage } from '../../editor/stage.ts';
import { OnCourse } from './onCourse.ts';
import { travelledPath } from './path.ts';
import { reportOf } from './report.ts';
import { GRAPH_PANEL, useDrive } from './state.ts';

/** How long before its exit a transition that is being tried starts to play, in seconds. */
const LEAD_IN = 0.6;

let drive: Drive | null = null;
let course: OnCourse | null = null;

/** React hears of a drive only when what it would say changes. */
function publish(): void {
  const reports = drive?.drivers.map((driver) => reportOf(drive as Drive, driver)) ?? [];
  const main = drive?.drivers[0];
  const parameters = Object.fromEntries(
    main?.graph.parameters?.map(({ name }) => [name, rounded(main.getParameter(name), 2)]) ?? [],
  );
  const before = useDrive.getState();
  if (JSON.stringify([reports, parameters]) === JSON.stringify([before.reports, before.parameters])) return;
  useDrive.setState(({ target }) => ({ reports, parameters, target: target < reports.length ? target : 0 }));
}

function applySettings({ drivers }: Drive): void {
  const { speed, reverse, hold } = useDrive.getState();
  for (const driver of drivers) Object.assign(driver, { holdRequests: hold, speed: reverse ? -speed : speed });
}

function writePose(shown: Drive, out: Matrices): void {
  shown.matrices(out);
  course?.measure(out);
  standAt(travelledPath.place, false, shown.drivers[0].place[1]);
}

function tick(running: Drive, elapsedMs: number): void {
  const shown = (): string =>
    JSON.stringify(running.drivers.map(({ samples, presence, placement }) => [samples, presence, placement]));
  const before = shown();
  course?.steer();
  running.update(elapsedMs / 1000);
  course?.follow(elapsedMs);
  travelledPath.extend(running.drivers[0].placement);
  // A gesture that has finished gives its parts back, unless it is being steered.
  if (useDrive.getState().target === 0 && elapsedMs > 0 && running.drivers[1]?.presence === 0) running.drivers.pop();
  if (shown() !== before) redraw();
  publish();
  if (running.isRecordingFull) stopDriving();
}

/** However a drive ends, what was being recorded is kept. Gives the new sequence, if there is one. */
function keepRecording(recording: Recording | null): Sequence | undefined {
  if (!recording) return undefined;
  const index = committedProject().sequences.length;
  if (!editBeneathGesture('Bake the drive', (project) => addSequences(project, [bakeRecording(recording, 'Drive')])))
    return undefined;
  const added = committedProject().sequences[index];
  notify(`Baked ${(added.duration / 1000).toFixed(1)} s of driving to "${added.name}".`);
  return added;
}

function begin(start: Sequence): Drive {
  const started = new Drive(currentProject(), start);
  const [main] = started.drivers;
  // A steered graph starts at rest, since a clip of a blend space has no way out by itself.
  if (main.graph.start) main.select(main.graph.start);
  else main.select(start.name, playheadTime() / 1000);
  const { generation } = useDocument.getState();
  let followed = currentProject();
  const follow = (): void => {
    if (drive !== started) return;
    const project = currentProject();
    const isAlive = activeSequence()?.rig === started.rig && (project === followed || started.follow(project));
    followed = project;
    applySettings(started);
    if (isAlive) publish();
    else setPoseSource(null);
  };
  const stopFollowing = onEditorChange(follow);
  setPoseSource({
    label: 'Driving',
    rig: started.rig,
    write: (out) => writePose(started, out),
    advance: (elapsedMs) => tick(started, elapsedMs),
    groundHeight: (x, z) => course?.groundHeight(x, z) ?? 0,
    holdsWork: () => started.recorded !== null,
    stopped(): void {
      stopFollowing();
      course?.stop();
      [drive, course] = [null, null];
      useDrive.setState({ reports: [], parameters: {}, onCourse: false, recording: false, target: 0 });
      if (useDocument.getState().generation === generation) keepRecording(started.stopRecording());
    },
  });
  drive = started;
  travelledPath.restart(started.drivers[0].placement);
  follow();
  showPanel(GRAPH_PANEL);
  enterArea(GRAPH_PANEL);
  return started;
}

/** The drive in progress, or a new one from the active sequence. */
export function startDriving(): Drive | null {
  const start = activeSequence();
  return drive ?? (start ? begin(start) : null);
}

/** Stops, and plays what was recorded. A drive that something else interrupts leaves the stage to that. */
export function stopDriving(): void {
  if (!drive) return;
  const recording = drive.stopRecording();
  setPoseSource(null);
  const baked = keepRecording(recording);
  if (!baked) return;
  selectSequence(baked.id);
  play();
}

/** Changes the drive, starting one if need be, and shows the result at once. */
function steer(change: (running: Drive, target: Driver) => void): void {
  const running = startDriving();
  if (!running) return;
  change(running, running.drivers[useDrive.getState().target]);
  publish();
  redraw();
}

/** Plays a sequence on a second controller, over the first. Null removes that controller. */
export function playOver(sequence: Sequence | null): void {
  steer((running) => {
    running.drivers[1]?.fadeOut();
    useDrive.setState({ target: 0 });
    if (!sequence) return;
    running.drivers.length = 1;
    running.addDriver(sequence);
    if (running.shows(1)) return;
    const { name } = running.drivers[0].sequence;
    notify(`"${sequence.name}" shows only once it has a smaller priority than "${name}".`, 'warning');
  });
}

/** What a click on a sequence does. One with a part list is switched on and off over a whole-body one. */
export function goTo(sequence: Sequence, direct: boolean = useDrive.getState().direct): void {
  steer((running, driver) => {
    const { frame, stop } = useDrive.getState();
    const [main, second] = running.drivers;
    if (driver === main && sequence.parts && !main.sequence.parts) {
      playOver(second?.sequence.name === sequence.name ? null : sequence);
    } else if (direct) driver.select(sequence.name, frameToTime(sequence, Math.max(frame, 0)) / 1000);
    else driver.request(sequence.name, { frame, stop });
  });
}

export function cancelRequest(): void {
  steer((_, driver) => driver.cancel());
}

/** Plays up to one of a transition's exits, and requests its destination. */
export function tryTransition({ from, to, exits }: PlacedTransition): void {
  useDrive.setState({ reverse: false });
  steer(({ sequences, drivers: [driver] }) => {
    setPlaying(true);
    const [source, destination] = [from, to].map((id) => sequences.find((sequence) => sequence.id === id));
    if (!source || !destination) return;
    const exitTime = frameToTime(source, exits[0]) / 1000;
    // Any earlier, and a cycle's other step would be taken instead.
    driver.select(source.name, exitTime - Math.min(LEAD_IN, (0.3 * source.duration) / 1000));
    driver.request(destination.name);
  });
}

export function restartPath(): void {
  steer(({ drivers: [main] }) => {
    // The course stays where it is.
    if (course) main.placement = { ...main.placement, x: 0, z: 0 };
    travelledPath.restart(course ? ORIGIN : main.placement);
  });
}

export function fitPath(): void {
  if (!drive) return;
  const { points, count, place } = travelledPath;
  const height = standingHeight(drive.rig);
  const floor = range(count).map((index): Vec3 => [points[3 * index], 0, points[3 * index + 2]]);
  const shift: Vec3 = [stage.floorShift.x, 0, stage.floorShift.y];
  const top: Vec3 = [place.x, height, place.z];
  framePoints(
    [...floor, top].map((point) => add(point, shift)),
    0.2 * height,
  );
}

export function toggleRecording(): void {
  if (useDrive.getState().recording) {
    stopDriving();
    return;
  }
  steer((running) => running.startRecording(currentProject().frameRate));
  useDrive.setState({ recording: true });
  setPlaying(true);
}

/** In seconds. */
export function recordedTime(): number {
  return drive?.recorded ?? 0;
}

/** In mm. */
export function liveSlip(): number {
  return course?.slip ?? 0;
}

/** The first controller's parameter, or 0 where there is none. */
export function drivenValue(name: string): number {
  return useDrive.getState().parameters[name] ?? 0;
}

export function setDriven(name: string, value: number): void {
  steer(({ drivers: [main] }) => main.setParameter(name, value));
}

/** Puts the figure at the start of the course, for the player to steer. */
export function playOnCourse(): void {
  stopDriving();
  steer((running) => {
    course = new OnCourse(running, stopDriving);
    travelledPath.restart(ORIGIN);
    useDrive.setState({ onCourse: true, reverse: false, speed: 1 });
    if (running.drivers[0].graph.parameters?.some(({ name }) => name === 'forward')) return;
    notify(
      'Nothing here follows “forward”, so WASD does nothing. Make a whole set with New gait, or add a blend space.',
      'warning',
    );
  });
  setPlaying(true);
}
