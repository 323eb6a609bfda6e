import { describe, expect, test } from 'vitest';
import { customKeys, withSteadyTracks } from '../../../testing/customTracks.ts';
import { smallGraph } from '../../../testing/smallGraph.ts';
import { TURN } from '../../base/math/scalar.ts';
import { insertFrame } from '../../edit/frames.ts';
import { addMark } from '../../edit/marks.ts';
import { setValues } from '../../edit/pose.ts';
import { addSequences, editSequence, removeSequence, renameSequence } from '../../edit/project.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import { EMPTY_PROJECT } from '../../model/project/project.ts';
import { CLASSIC_RIG } from '../../model/rig/classic.ts';
import { FULL_RIG } from '../../model/rig/full.ts';
import { createSequence } from '../../model/sequence/create.ts';
import { Drive } from './drive.ts';
import { addTransition, setLayering } from './edit.ts';
import { bakeRecording } from './recording.ts';

const YAW = 4;
const gap = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
const turning = (name, from, to) =>
  [from, to].reduce(
    (sequence, yaw, frame) => setValues(sequence, frame, new Map([[YAW, yaw * TURN]])),
    createSequence(CLASSIC_RIG, { name, type: 'once', frameCount: 2, duration: 1000 }),
  );

test('a sequence looks as it does on the timeline, with frames of their own durations', () => {
  const frameDurations = [300, 20, 80, 33.3, 66.7, 100, 100, 100];
  const project = editSequence(smallGraph(), 's2', (walk) => ({ ...walk, frameDurations }));
  const drive = new Drive(project, project.sequences[1]);
  for (let step = 1; step <= 300; step++) {
    drive.update(1 / 144);
    expect(gap(drive.values(), sampleTime(project.sequences[1], (1000 * step) / 144))).toBeLessThan(1e-6);
  }
});

test('a long turn between two frames goes the long way, and the blend after it the short way', () => {
  const project = addTransition(addSequences(EMPTY_PROJECT, [turning('Spin', 0, 0.9), turning('Stand', 0, 0)]), {
    from: 's1',
    to: 's2',
    exits: [1],
    entry: 0,
    blend: 200,
    movement: null,
  });
  const drive = new Drive(project, project.sequences[0]);
  drive.drivers[0].request('Stand');
  drive.update(0.5);
  expect(drive.values()[YAW] / TURN).toBeCloseTo(0.45, 3);
  drive.update(0.6);
  expect(drive.values()[YAW] / TURN).toBeCloseTo(0.95, 3);
});

test.each([
  [-1, 2],
  [0, 1],
])('a second driver of priority %d leaves its parts to sequence %d, and the rest to the first', (priority, winner) => {
  const project = setLayering(smallGraph(), 's3', { priority, parts: [5] });
  const drive = new Drive(project, project.sequences[1]);
  drive.addDriver(project.sequences[2]);
  drive.update(0.25);
  const expected = FULL_RIG.channels.map(
    ({ bone }, channel) => sampleTime(project.sequences[bone === 5 ? winner : 1], 250)[channel],
  );
  // A pose is 32-bit floats.
  expect(gap(drive.values(), expected)).toBeLessThan(0.01);
});

test('an edit during a drive keeps its place and its request', () => {
  const project = smallGraph();
  const drive = new Drive(project, project.sequences[1]);
  drive.drivers[0].request('Idle');
  drive.update(0.25);
  const edited = editSequence(renameSequence(project, 's1', 'Rest'), 's2', (walk) => insertFrame(walk, 4));
  expect(drive.follow(edited)).toBe(true);
  drive.update(0.5);
  const [{ status, pending, placement }] = drive.drivers;
  expect([status, pending.sequence, placement.z > 0.7]).toEqual(['blending', 'Rest', true]);
  drive.follow(removeSequence(edited, 's2'));
  expect(drive.sequenceOf(drive.drivers[0]).name).toBe('Rest');
  expect(drive.follow(EMPTY_PROJECT)).toBe(false);
});

describe.each([1, -1])('at speed %d, an edit', (speed) => {
  const project = smallGraph();
  const driven = (seconds) => {
    const drive = new Drive(project, project.sequences[0]);
    drive.drivers[0].speed = speed;
    drive.drivers[0].request('Walk', { frame: 2, stop: true });
    drive.update(seconds);
    return drive;
  };

  test.each([{ speed: 500 }, { duration: 2000 }])('to %o leaves a halted drive on its frame', (change) => {
    const drive = driven(3);
    const [before, { placement }] = [drive.values(), drive.drivers[0]];
    drive.follow(editSequence(project, 's2', (walk) => ({ ...walk, ...change })));
    drive.update(1);
    expect([drive.drivers[0].status, drive.drivers[0].placement]).toEqual(['halted', placement]);
    expect(gap(drive.values(), before)).toBeLessThan(1e-6);
  });

  test('in a blend lets it go on', () => {
    const [edited, untouched] = [driven(0.15), driven(0.15)];
    expect(edited.drivers[0].status).toBe('blending');
    edited.follow(editSequence(project, 's2', (walk) => ({ ...walk, speed: 500 })));
    for (const seconds of [0.1, 3]) {
      for (const drive of [edited, untouched]) drive.update(seconds);
      expect(edited.drivers[0].samples).toEqual(
        untouched.drivers[0].samples.map(({ sequence, time, weight }) => ({
          sequence,
          time: expect.closeTo(time, 2),
          weight: expect.closeTo(weight, 1),
        })),
      );
    }
    expect(edited.drivers[0].status).toBe('halted');
  });
});

describe("a recording's events and tracks", () => {
  const marked = (project, id, events) =>
    editSequence(project, id, (sequence) =>
      Object.entries(events).reduce(
        (each, [name, frame]) => addMark(each, { kind: 'event', name, frame, payload: 0 }),
        sequence,
      ),
    );
  const project = [
    ['s1', { breath: 0 }],
    ['s2', { right: 0, left: 4, scuff: 7 }],
    ['s3', { leap: 0, land: 4 }],
  ].reduce((each, [id, events]) => marked(each, id, events), smallGraph());
  const recorded = (source, start, act) => {
    const drive = new Drive(source, source.sequences[start]);
    drive.startRecording(50);
    act(drive, drive.drivers[0]);
    return drive.stopRecording();
  };
  const heard = (start, act) =>
    bakeRecording(recorded(project, start, act), 'Drive').marks.map(({ name, frame }) => `${name} ${20 * frame}`);

  test('each event of a loop is baked once a lap, at any speed and in reverse', () => {
    const atSpeed = (speed, seconds) =>
      heard(1, (drive, driver) => {
        driver.speed = speed;
        drive.update(seconds);
      });
    expect(atSpeed(1, 1.3)).toEqual(['right 0', 'left 400', 'scuff 700', 'right 800', 'left 1200']);
    expect(atSpeed(4, 0.25)).toEqual(['right 0', 'left 100', 'scuff 180', 'right 200']);
    expect(atSpeed(-1, 0.9)).toEqual(['right 0', 'scuff 100', 'left 400', 'right 800']);
    expect(atSpeed(0, 1)).toEqual([]);
  });

  test('a sequence that plays once gives its first and last events once, also when jumped to', () => {
    expect(heard(2, (drive) => drive.update(1))).toEqual(['leap 0', 'land 400']);
    const jumped = heard(1, (drive, driver) => {
      drive.update(0.305);
      driver.select('Jump');
      drive.update(1);
    });
    expect(jumped).toEqual(['right 0', 'leap 300', 'land 720']);
  });

  test('in a blend they are those of the heavier sequence', () => {
    const marks = heard(0, (drive, driver) => {
      driver.request('Walk');
      drive.update(0.7);
    });
    // The blend runs from 100 to 300 ms, and reaches Walk's frame 5.
    expect(marks).toEqual(['breath 0', 'left 200', 'scuff 500', 'right 600']);
  });

  test('custom tracks follow the blend', () => {
    const tracked = [1, 2].reduce(
      (each, number) =>
        editSequence(each, `s${number}`, (one) => withSteadyTracks(one, { effort: 100 * number }, { gait: number })),
      project,
    );
    const recording = recorded(tracked, 0, (drive, driver) => {
      driver.request('Walk');
      drive.update(0.41);
    });
    const { effort, gait } = customKeys(bakeRecording(recording, 'Drive'));
    expect([effort[5], effort[10], effort[15]]).toEqual(['5:100', '10:150', '15:200']);
    expect(gait).toEqual(['0:1', expect.stringMatching(/^1[01]:2$/)]);
  });
});
