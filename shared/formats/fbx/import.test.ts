import { decode, encode } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import { Triangle, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { describe, expect, test } from 'vitest';
import { KEY_FLAGS, MadeUpFbx, madeUpFlag, record } from '../../../testing/madeUpFbx.ts';
import { loadGlb, placeOf, playerOf } from '../../../testing/playExports.ts';
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { readContainer, unpackGlb } from '../gltf/container.ts';
import { openFile } from '../open.ts';
import { glbOfFbx } from './import.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 4));
const line = (from, to, end = 1) => ({ times: [0, end], values: [from, to] });
const PNG = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(1, 2, 3) });

/** The converted file, which must be valid, in three.js. */
async function shown(bytes) {
  const { glb, warnings } = await glbOfFbx(bytes, 'a.fbx');
  expect((await validateBytes(glb)).issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  const { scene, animations, parser } = await loadGlb(glb);
  scene.updateMatrixWorld(true);
  const vertex = (index) => {
    const mesh = scene.getObjectByProperty('isMesh', true);
    return mesh.localToWorld(mesh.getVertexPosition(index, new Vector3())).toArray();
  };
  const play = animations[0] && playerOf(scene, animations[0]);
  return {
    scene,
    animations,
    json: parser.json,
    warnings,
    play,
    vertex,
    at: (name) => placeOf(scene.getObjectByName(name)),
  };
}

describe('transforms', () => {
  test.each([0, 1, 2, 3, 4, 5])(
    'pivots, offsets and fixed rotations agree with three’s reader, in order %i',
    async (order) => {
      const fbx = new MadeUpFbx();
      let parent = 0n;
      for (const name of ['A', 'B', 'C']) {
        parent = fbx.model(name, parent, {
          'Lcl Translation': [10, 20, -5],
          'Lcl Rotation': [25, -40, 70],
          'Lcl Scaling': [1.5, 1.5, 1.5],
          RotationOrder: order,
          PreRotation: [15, 30, -20],
          PostRotation: [-35, 10, 50],
          RotationPivot: [3, -4, 5],
          RotationOffset: [1, 2, 3],
          ScalingPivot: [-2, 6, 1],
          ScalingOffset: [4, 0, -3],
        });
      }
      const theirs = new FBXLoader().parse(fbx.binary().buffer, '');
      theirs.updateMatrixWorld(true);
      const { at } = await shown(fbx.binary());
      for (const name of ['A', 'B', 'C']) {
        expect(at(name)).toEqual(near(placeOf(theirs.getObjectByName(name)).map((value) => value / 100)));
      }
    },
  );

  // The parent's scale reaches (2, 3, 1). Its child is turned a quarter about Z, so the child's X is the parent's Y.
  test.each([
    ['along its own axes', 0, 0.2],
    ['along the parent’s axes', 1, 0.3],
    ['not at all', 2, 0.1],
  ])('a child that takes an uneven scale %s', async (_, InheritType, reach) => {
    const fbx = new MadeUpFbx();
    const parent = fbx.model('Parent');
    const child = fbx.model('Child', parent, {
      'Lcl Translation': [10, 0, 0],
      'Lcl Rotation': [0, 0, 90],
      InheritType,
    });
    fbx.model('End', child, { 'Lcl Translation': [10, 0, 0] });
    fbx.key(fbx.take('Grow', 0, 1)[0], parent, 'S', { X: line(1, 2), Y: line(1, 3) });
    const { at, play } = await shown(fbx.text());
    expect(at('End')).toEqual(near([0.1, 0.1, 0]));
    play(1000);
    expect([at('Child'), at('End')]).toEqual([near([0.2, 0, 0]), near([0.2, reach, 0])]);
  });

  test('Z up in inches becomes Y up in metres, and a geometric transform moves only the mesh', async () => {
    const fbx = new MadeUpFbx({ UnitScaleFactor: 2.54, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 });
    const geometric = { GeometricTranslation: [10, 0, 0], GeometricRotation: [0, 0, 90], GeometricScaling: [-2, 2, 2] };
    const box = fbx.model('Box', 0n, { 'Lcl Translation': [0, -100, 200], ...geometric }, 'Mesh');
    fbx.geometry(box, [5, 0, 0, 0, 1, 0, 0, 0, 0], [0, 1, ~2]);
    fbx.model('Socket', box, {}, 'Null');
    fbx.model('Lens', 0n, {}, 'Camera');
    const { at, vertex, json, scene } = await shown(fbx.text());
    expect(json.nodes.map(({ name, scale }) => [name, scale])).toEqual([
      ['Box', [1, 1, 1]],
      ['Socket', [1, 1, 1]],
    ]);
    expect([at('Socket'), vertex(0)]).toEqual([near([0, 5.08, 2.54]), near([0.254, 5.08, 2.794])]);
    // The reflection must not turn the triangle inside out.
    expect([...scene.getObjectByName('Box').geometry.index.array]).toEqual([0, 2, 1]);
  });
});

describe('takes', () => {
  async function heights(build, times) {
    const fbx = new MadeUpFbx();
    build(fbx, fbx.model('Bone'));
    const { at, play } = await shown(fbx.text());
    return times.map((time) => {
      play(time);
      return 100 * at('Bone')[1];
    });
  }

  test('tangents and steps shape the curve', async () => {
    const keyed = (curve) => (fbx, bone) =>
      fbx.key(fbx.take('A', 0, 1)[0], bone, 'T', { Y: { ...line(0, 10), ...curve } });
    // A Hermite curve's middle is the mean of its ends, plus an eighth of the difference of its slopes.
    expect(await heights(keyed({ flags: KEY_FLAGS.cubic, slopes: [40, -8] }), [500])).toEqual(near([11]));
    expect(await heights(keyed({ flags: KEY_FLAGS.constant }), [990, 1000])).toEqual(near([0, 10]));
  });

  test('layers add and override by their weights', async () => {
    const layered = (upper) => (fbx, bone) => {
      const [base, top] = fbx.take('A', 0, 1, [{}, upper]);
      fbx.key(base, bone, 'T', { Y: line(0, 10) });
      fbx.key(top, bone, 'T', { Y: line(4, 4) });
    };
    expect(await heights(layered({ Weight: 50 }), [0, 1000])).toEqual(near([2, 12]));
    expect(await heights(layered({ Weight: 50, BlendMode: 2 }), [0, 1000])).toEqual(near([2, 7]));
  });

  test('a layer’s weight can be keyed', async () => {
    const fading = (fbx, bone) => {
      const [, top] = fbx.take('A', 0, 1, [{}, {}]);
      fbx.key(top, bone, 'T', { Y: line(8, 8) });
      fbx.key(top, top, 'Weight', { Weight: line(100, 0) });
    };
    expect(await heights(fading, [0, 500, 1000])).toEqual(near([8, 4, 0]));
  });

  test('each take has its own span, and keys between the scene’s frames are kept', async () => {
    const fbx = new MadeUpFbx();
    const bone = fbx.model('Bone');
    fbx.model('End', bone, { 'Lcl Translation': [0, 50, 0] });
    fbx.key(fbx.take('Late', 2, 3)[0], bone, 'T', { Y: line(0, 40, 4) });
    fbx.key(fbx.take('Quick', 0, 0.05)[0], bone, 'T', {
      Y: { times: [0, 1 / 60, 2 / 60, 0.05], values: [0, 9, 1, 5] },
    });
    fbx.take('Empty', 0, 1);
    const { sequences } = (await openFile(fbx.binary(7700), 'a.FBX')).project;
    expect(sequences.map(({ name, duration, frameCount }) => [name, Math.round(duration), frameCount])).toEqual([
      ['Late', 1000, 31],
      ['Quick', 50, 4],
    ]);
    const { play, at } = await shown(fbx.text());
    play(0);
    expect(at('Bone')).toEqual(near([0, 0.2, 0]));
  });
});

describe('meshes', () => {
  test.each(['text', 'binary'])(
    'a %s file’s skin bends, and its blend shape passes through its stages',
    async (form) => {
      const { play, vertex, json } = await shown(madeUpFlag()[form]());
      expect(json.meshes[0].extras.targetNames).toEqual(['Ripple 1', 'Ripple']);
      expect(json.materials[0].pbrMetallicRoughness.baseColorFactor).toEqual(near([0.8, 0.4, 0, 1]));
      play(100);
      expect(vertex(0)).toEqual(near([0, 0, 0.1]));
      play(200);
      expect([vertex(0), vertex(2)]).toEqual([near([0.1, 0, 0]), near([-1, 1.5, 0])]);
    },
  );

  test.each([
    [
      'a dart',
      [
        [0, 0],
        [10, 4],
        [20, 0],
        [10, 10],
      ],
      60,
    ],
    [
      'an L',
      [
        [20, 10],
        [10, 10],
        [10, 20],
        [0, 20],
        [0, 0],
        [20, 0],
      ],
      300,
    ],
  ])('%s is cut into triangles that cover only itself', async (_, outline, squareCentimetres) => {
    const fbx = new MadeUpFbx();
    const corners = outline.map((_, at) => (at === outline.length - 1 ? ~at : at));
    fbx.geometry(
      fbx.model('Shape', 0n, {}, 'Mesh'),
      outline.flatMap((point) => [...point, 0]),
      corners,
    );
    const { scene, vertex } = await shown(fbx.text());
    const indices = [...scene.getObjectByName('Shape').geometry.index.array];
    let area = 0;
    while (indices.length > 0)
      area += new Triangle(...indices.splice(0, 3).map((at) => new Vector3(...vertex(at)))).getArea();
    expect(1e4 * area).toBeCloseTo(squareCentimetres, 2);
  });

  test('vertices with no weight stay with the mesh, and the lightest of five bones goes with a warning', async () => {
    const fbx = new MadeUpFbx();
    const bones = [0, 1, 2, 3, 4].map((at) =>
      fbx.model(`Bone${at}`, 0n, { 'Lcl Translation': [at === 2 ? 900 : 100, 0, 0] }),
    );
    const mesh = fbx.model('Mesh', 0n, { 'Lcl Translation': [0, 300, 0] }, 'Mesh');
    const clusters = bones.map((bone, at) => ({ bone, at: [0, 0, 0], points: [0], weights: [at === 2 ? 0.16 : 0.21] }));
    fbx.skin(fbx.geometry(mesh, [0, 0, 0, 10, 0, 0, 0, 10, 0], [0, 1, ~2]), clusters);
    const { vertex, warnings } = await shown(fbx.binary());
    expect([vertex(0), vertex(1)]).toEqual([near([1, 0, 0]), near([0.1, 3, 0])]);
    expect(warnings).toEqual([expect.stringContaining('more than 4 bones')]);
  });
});

describe('textures', () => {
  async function imageOf(bytes, folder = {}) {
    const asked = [];
    const readSibling = async (path) => (asked.push(path) && folder[path]) ?? null;
    const { glb, warnings } = await glbOfFbx(bytes, 'hero.fbx', { readSibling });
    const [{ bufferView, uri }] = readContainer(glb, 'a').json.images;
    return { image: uri ?? unpackGlb(glb).views[bufferView], asked, warnings };
  }

  test.each(['text', 'binary'])('embedded in a %s file', async (form) => {
    expect(await imageOf(madeUpFlag({ path: 'x.png', content: PNG })[form]())).toMatchObject({ image: PNG, asked: [] });
  });

  test.each([
    ['maps\\new\\x.png', 'maps/new/x.png'],
    ['..\\..\\Desktop\\x.png', 'x.png'],
    ['C:\\Users\\me\\x.png', 'hero.fbm/x.png'],
    ['/home/me/x.png', 'textures/x.png'],
    ['x.psd', 'x.png'],
  ])('%s is found at %s, and never sought outside the folder', async (path, place) => {
    const { image, asked } = await imageOf(madeUpFlag({ path }).text(), { [place]: PNG });
    expect(image).toEqual(PNG);
    expect(asked.filter((each) => /^\/|:|\.\./.test(each))).toEqual([]);
  });

  test('one that is missing keeps a relative reference, and the file still opens', async () => {
    expect((await imageOf(madeUpFlag({ path: '..\\art\\x y.png' }).text())).image).toBe('../art/x%20y.png');
    expect((await imageOf(madeUpFlag({ path: 'C:\\Users\\me\\x.png' }).text())).image).toBe('x.png');
    expect((await openFile(madeUpFlag({ path: 'x.png' }).text(), 'a.fbx')).notes.join()).toContain('"x.png"');
  });

  test('a TGA becomes a PNG', async () => {
    // 2 × 2 in runs, bottom row first, blue first: two blue pixels, then a green and a red one.
    const header = [0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0];
    const tga = Uint8Array.of(...header, 0x81, 255, 0, 0, 1, 0, 255, 0, 0, 0, 255);
    const { image } = await imageOf(madeUpFlag({ path: 'x.TGA' }).text(), { 'x.TGA': tga });
    expect([...decode(image).data]).toEqual([0, 255, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255]);
  });
});

describe('text as people save it', () => {
  const text = new TextDecoder().decode(madeUpFlag().text());
  test.each([
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['a byte order mark', `\ufeff${text}`],
    ['blank lines and spaces', `\n\n${text.replaceAll('\n', '  \n\n').replaceAll('\t', '    ')}`],
    ['no comment or last line end', text.replace(/^;.*\n/, '').trimEnd()],
  ])('%s', async (_, variant) => {
    const [clean, varied] = [text, variant].map((each) => glbOfFbx(new TextEncoder().encode(each), 'a.fbx'));
    expect(await varied).toEqual(await clean);
  });
});

describe('refusals', () => {
  const edited = (from, to) =>
    new TextEncoder().encode(new TextDecoder().decode(madeUpFlag().text()).replace(from, to));
  const built = (build) => {
    const fbx = new MadeUpFbx();
    build(fbx);
    return fbx.binary();
  };
  /** An array whose header claims more than it holds. */
  function claiming(byteCount) {
    const noise = Int32Array.from({ length: 100_000 }, (_, at) => Math.imul(at * at, 2654435761));
    const bytes = Buffer.from(built((fbx) => fbx.add('Geometry', '', 'Mesh', [record('Edges', [noise])])));
    bytes.writeUInt32LE(byteCount / 4, bytes.indexOf('Edges') + 6);
    return bytes;
  }

  test.each([
    [/^a.fbx: is neither a binary nor a text FBX/, () => new Uint8Array()],
    [/^a.fbx: is neither/, () => new TextEncoder().encode('<html>Sign in</html>')],
    [/^a.fbx, byte \d+: the file is cut short/, () => madeUpFlag().binary().slice(0, 2000)],
    [/^a.fbx, line \d+: the file is cut short/, () => madeUpFlag().text().slice(0, 420)],
    [/^a.fbx: .*no Connections section/, () => edited(/Connections:.*/s, '')],
    [/^a.fbx, line 3: the file is damaged/, () => edited('FBXVersion', '%')],
    [/^a.fbx, line 5: .*braces do not pair/, () => edited('GlobalSettings', '}')],
    [/^a.fbx, line \d+: .*an array has no values/, () => edited('a: 0,90', '')],
    [/^a.fbx: is FBX 5800/, () => edited('7.4.0', '5.8.0')],
    [
      /^a.fbx, GlobalSettings: /,
      () => edited('"UnitScaleFactor", "double", "", "A", 1', '"UnitScaleFactor", "", "", "", 0'),
    ],
    [/^a.fbx, Model "Pole": .*cycle/, () => edited('"OO", 1000, 0', '"OO", 1000, 1001')],
    [/^a.fbx, Model "Tip": its transform is not a number/, () => edited('0, 100, 0', '0, 1e999, 0')],
    [/^a.fbx, Geometry "": a polygon refers to a vertex/, () => edited('0,1,2,-4', '0,1,2000000000,-4')],
    [/^a.fbx, take "Wave": a key is not a number/, () => edited('a: 0,90', 'a: 0,nan')],
    [/^a.fbx, take "Wave": .*limit of 100,000/, () => edited('"A", 9237231600', '"A", 9237231600000000')],
    [/^a.fbx: has no skeleton and no mesh/, () => built((fbx) => fbx.model('Lens', 0n, {}, 'Camera'))],
    [/^a.fbx: its 1,025 bones/, () => built((fbx) => Array.from({ length: 1025 }, () => fbx.model('B')))],
    [/^a.fbx, byte \d+: its arrays inflate past the limit/, () => claiming(LIMITS.fileBytes + 4)],
    [/^a.fbx, byte \d+: .*length does not match/, () => claiming(2 ** 32 - 4)],
    [/^a.fbx, byte \d+: .*cannot be decompressed/, () => claiming(400_004)],
    [/^a.fbx: its records and values are past the limit/, () => edited('7400', ','.repeat(LIMITS.fbxValues))],
  ])('%s', async (message, bytes) => {
    const error = await openFile(bytes(), 'a.fbx').catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});
