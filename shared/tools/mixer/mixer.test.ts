import { describe, expect, it } from 'vitest';
import { SAMPLES } from '../../../testing/classic/samples.ts';
import { customKeys, withSteadyTracks } from '../../../testing/customTracks.ts';
import { fullyKeyed } from '../../../testing/keyedSequences.ts';
import { madeUpRig } from '../../../testing/madeUpRig.ts';
import { pathGraph } from '../../../testing/pathGraph.ts';
import { sequenceFaults } from '../../../testing/sequenceFaults.ts';
import { transformPoint } from '../../base/math/matrix.ts';
import { distanceBetween } from '../../base/math/placement.ts';
import { range } from '../../base/math/scalar.ts';
import { shiftLoopStart } from '../../edit/shift.ts';
import { poseMatrices } from '../../evaluate/kinematics/forward.ts';
import { placementAt } from '../../evaluate/path.ts';
import { sampleTime } from '../../evaluate/sample.ts';
import { CLASSIC_RIG as rig } from '../../model/rig/classic.ts';
import { channelsOfBones, limbChannels } from '../../model/rig/structure.ts';
import { hasPathKeys } from '../../model/sequence/path.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { intervalCount } from '../../model/sequence/time.ts';
import { EMPTY_TRACK } from '../../model/sequence/track.ts';
import { contactsOf } from '../feet/contacts.ts';
import { legsOf } from '../feet/legs.ts';
import { bakeMix } from './bakeMix.ts';
import { type MixLayer, maskedBones } from './mix.ts';
import { MixPlayer } from './mixPlayer.ts';

const [idle, kneel, wave, walkSample, runSample] = ['Idle', 'Kneel', 'Wave', 'Walk', 'Run'].map((name) =>
  SAMPLES.find((each) => each.name === name)!.create(),
);
const lasting = (sequence: Sequence, duration: number) => ({ ...sequence, duration, frameDurations: null });
const walk = lasting(walkSample, 1000);
/** It starts on the other foot from the walk. */
const run = shiftLoopStart(lasting(runSample, 600), runSample.frameCount / 2);

const layer = (sequence: Sequence, fields: Partial<MixLayer> = {}): MixLayer => ({
  sequence,
  weight: 1,
  mask: 'whole',
  mode: 'blend',
  ...fields,
});
const mixOf = (...layers: MixLayer[]) => ({ layers, inPhase: true });
const playerOf = (...layers: MixLayer[]) => new MixPlayer(mixOf(...layers));
const near = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 1));
const pick = (values: Float64Array, channels: readonly number[]) => channels.map((channel) => values[channel]);

/** The height in metres of each foot's lowest point. */
function footHeights(values: Float64Array) {
  const matrices = poseMatrices(rig, values);
  return legsOf(rig).map(({ contacts }) =>
    Math.min(...contacts.map(({ bone, point }) => transformPoint(matrices, bone, point)[1])),
  );
}

/** Of the moments at which the second layer has a foot down, the share at which the first has that foot down too. */
function sameFootShare({ timing, mix }: MixPlayer) {
  const agreements = range(200).flatMap((step) => {
    const [first, second] = mix.layers.map(({ sequence }, index) =>
      footHeights(sampleTime(sequence, timing.clocks[index]((step * timing.duration) / 200))),
    );
    return [0, 1].filter((foot) => second[foot] < 0.005).map((foot) => first[foot] < 0.01);
  });
  expect(agreements.length).toBeGreaterThan(50);
  return agreements.filter(Boolean).length / agreements.length;
}

describe('loops in phase', () => {
  it.each([0, 0.25, 0.5, 1])(
    'a 1.0 s walk and a 0.6 s run keep the same foot down at weight %s (godot-proposals 15169)',
    (weight) => {
      const player = playerOf(layer(walk), layer(run, { weight }));
      expect(player.timing.duration).toBeCloseTo(1000 - 400 * weight);
      expect(sameFootShare(player)).toBe(1);
    },
  );

  it('drift apart when that is turned off', () => {
    expect(
      sameFootShare(new MixPlayer({ layers: [layer(walk), layer(run, { weight: 0.5 })], inPhase: false })),
    ).toBeLessThan(0.7);
  });

  it('play a loop of two strides against two laps of a loop of one', () => {
    const twoStrides = bakeMix(mixOf(layer(walk), layer(lasting(idle, 2000), { mask: 'upper' })));
    const player = playerOf(layer(twoStrides), layer(run, { weight: 0.5 }));
    expect(player.timing.duration).toBeCloseTo(1600);
    expect(sameFootShare(player)).toBe(1);
  });

  it('are matched by their poses where no foot touches the floor', () => {
    const [first, second] = [walk, shiftLoopStart(walk, walk.frameCount / 4)].map((each) => ({
      ...each,
      contacts: [],
    }));
    expect([...playerOf(layer(first), layer(second, { weight: 0.5 })).sample(130)]).toEqual(
      near(sampleTime(walk, 130)),
    );
  });

  it('take their pace and stride from the legs alone', () => {
    const armsOnly = playerOf(layer(walk), layer(run, { mask: 'upper' }));
    expect([armsOnly.timing.duration, 1000 * armsOnly.meanSpeed]).toEqual(near([1000, walk.speed]));
    const halfway = playerOf(layer(walk), layer(run, { weight: 0.5 }));
    expect(1e6 * halfway.placementAt(800).z).toBeCloseTo((walk.speed * 1000 + run.speed * 600) / 2, 3);
  });
});

describe('layers', () => {
  // Turns about one axis add and scale exactly as their angles do.
  const knees = legsOf(rig).map(({ bones }) => channelsOfBones(rig, [bones[1]])[0]);
  const [walkKnees, kneelKnees] = [walk, kneel].map((sequence) => ({
    ...sequence,
    tracks: sequence.tracks.map((track, channel) => (knees.includes(channel) ? track : EMPTY_TRACK)),
  }));

  it.each([walk, wave, fullyKeyed(madeUpRig(), { frameCount: 9 })])('play $name unchanged on its own', (sequence) => {
    const player = playerOf(layer(sequence));
    for (const time of [0, 77, 420]) expect([...player.sample(time)]).toEqual(near(sampleTime(sequence, time)));
  });

  it('replace only what their mask covers', () => {
    const arm = rig.limbs.find(({ kind, side }) => kind === 'arm' && side === 'right')!;
    for (const mask of ['upper', 'lower', arm.root, arm.bones[1]] as const) {
      const covered = channelsOfBones(rig, maskedBones(rig, mask));
      const wanted = sampleTime(walk, 700).map((value, channel) =>
        covered.includes(channel) ? sampleTime(wave, 700)[channel] : value,
      );
      expect(covered.length).toBeGreaterThan(0);
      expect([...playerOf(layer(walk), layer(wave, { mask })).sample(700)]).toEqual(near(wanted));
    }
    const upper = channelsOfBones(rig, maskedBones(rig, 'upper'));
    expect(rig.limbs.map((limb) => upper.includes(limbChannels(rig, limb)[0]))).toEqual(
      rig.limbs.map(({ kind }) => kind === 'arm'),
    );
  });

  it('blend by weight, over the rest pose at the bottom', () => {
    const halved = pick(sampleTime(walkKnees, 300), knees).map((value) => value / 2);
    expect(pick(playerOf(layer(walkKnees, { weight: 0.5 })).sample(300), knees)).toEqual(near(halved));
  });

  it('add a difference from the first frame, or from rest', () => {
    const [base, start, now] = [sampleTime(walkKnees, 700), sampleTime(kneelKnees, 0), sampleTime(kneelKnees, 700)].map(
      (values) => pick(values, knees),
    );
    const added = (mode: MixLayer['mode']) =>
      pick(playerOf(layer(walkKnees), layer(kneelKnees, { mode, weight: 0.5 })).sample(700), knees);
    expect(now).not.toEqual(start);
    expect(added('addFirst')).toEqual(near(base.map((value, at) => value + (now[at] - start[at]) / 2)));
    expect(added('addRest')).toEqual(near(base.map((value, at) => value + now[at] / 2)));
  });

  it('refuse another character', () => {
    expect(() => playerOf(layer(walk), layer(fullyKeyed(madeUpRig(), { frameCount: 4 })))).toThrow(
      'different characters',
    );
  });
});

describe('the path', () => {
  const { sequences } = pathGraph();
  const [strafe] = sequences;
  const gap = (a, b) => Math.max(distanceBetween(a, b), Math.abs(a.heading - b.heading));

  it.each(sequences)('of $name alone is its own, lap after lap, whatever plays on the arms', (sequence) => {
    const player = playerOf(layer(sequence), layer(lasting(strafe, sequence.duration), { mask: 'upper' }));
    for (const time of [0, 77, 420, 599, 5210]) {
      expect(gap(player.placementAt(time), placementAt(sequence, time))).toBeLessThan(1e-9);
    }
  });

  it('of a strafe and a walk goes along the diagonal, and bakes with no keys', () => {
    const ahead = { ...strafe, sideways: 0, speed: 1500 };
    const baked = bakeMix(mixOf(layer(strafe), layer(ahead, { weight: 0.5 })));
    expect([baked.speed, baked.sideways, baked.turnRate, hasPathKeys(baked)]).toEqual([750, 450, 0, false]);
  });

  it.each([1, 2])('bakes as it previews (%#)', (first) => {
    const mix = mixOf(layer(sequences[first]), layer(strafe, { weight: 0.3 }));
    const [baked, player] = [bakeMix(mix), new MixPlayer(mix)];
    expect(Math.abs(player.placementAt(500).heading)).toBeGreaterThan(0.2);
    for (const frame of range(3 * intervalCount(baked))) {
      const laps = frame / intervalCount(baked);
      const previewed = player.placementAt(laps * player.timing.duration);
      expect(gap(placementAt(baked, laps * baked.duration), previewed)).toBeLessThan(0.001);
    }
  });
});

describe('baking', () => {
  const stepping = (sequence: Sequence, name: string): Sequence => ({
    ...sequence,
    marks: [
      { kind: 'event', name, payload: 0, frame: 0 },
      { kind: 'entry', transition: 't1', frame: 1 },
    ],
  });

  it('gives a loop that plays as the preview did, with both feet stepping once', () => {
    const mix = mixOf(layer(stepping(walk, 'tap')), layer(stepping(run, 'thud'), { weight: 0.75 }));
    const [baked, player] = [bakeMix(mix), new MixPlayer(mix)];
    expect(sequenceFaults(baked)).toEqual([]);
    expect(baked).toMatchObject({
      name: 'Walk + Run',
      type: 'cycle',
      duration: 700,
      speed: Math.round(1000 * player.meanSpeed),
    });
    expect(baked.duration % baked.frameCount).toBe(0);
    expect(baked.marks).toMatchObject([{ name: 'thud' }]);
    expect(contactsOf(baked)).toHaveLength(2);
    for (const time of range(baked.frameCount + 1).map((frame) => (frame * 700) / baked.frameCount)) {
      expect([...sampleTime(baked, time)]).toEqual(
        Array.from(player.sample(time), (value) => expect.closeTo(value, -0.1)),
      );
    }
  });

  it('runs a loop for enough laps to hold a one-off layer, with its events on every lap', () => {
    const baked = bakeMix(
      mixOf(layer(stepping(walk, 'tap')), layer(lasting(stepping(wave, 'hello'), 2400), { mask: 'upper' })),
    );
    expect([baked.type, baked.duration, baked.speed]).toEqual(['cycle', 3000, walk.speed]);
    expect(baked.marks.map((mark) => `${mark.name} ${(3 * mark.frame) / baked.frameCount}`)).toEqual([
      'tap 0',
      'hello 0',
      'tap 1',
      'tap 2',
    ]);
  });

  it('blends float tracks by name, and takes a discrete track from the heaviest layer that has it', () => {
    const baked = bakeMix(
      mixOf(
        layer(withSteadyTracks(walk, { effort: 1000 }, { surface: 1 })),
        layer(withSteadyTracks(run, { effort: 5000 }, { surface: 2 }), { weight: 0.75 }),
        layer(withSteadyTracks(wave, { smile: 70 }), { mask: 'upper', weight: 0.2 }),
        layer(withSteadyTracks(idle, { unheard: 9 }), { weight: 0 }),
      ),
    );
    expect(sequenceFaults(baked)).toEqual([]);
    expect(customKeys(baked)).toEqual({ effort: ['0:4000'], surface: ['0:2'], smile: ['0:70'] });
  });

  it('plays once if the first layer does, and bakes a single pose', () => {
    expect(bakeMix(mixOf(layer(wave), layer(walk, { mask: 'lower' })))).toMatchObject({
      type: 'once',
      duration: wave.duration,
    });
    const pose = fullyKeyed(rig, { type: 'once', frameCount: 1 });
    const baked = bakeMix(mixOf(layer(pose)));
    expect(sequenceFaults(baked)).toEqual([]);
    expect([...sampleTime(baked, 0)]).toEqual([...sampleTime(pose, 0)]);
  });

  it('refuses a mix past the frame limit', () => {
    expect(() => bakeMix(mixOf(layer(lasting(wave, 1e8))))).toThrow('the limit is 100,000');
  });
});
