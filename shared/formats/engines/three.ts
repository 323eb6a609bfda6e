/// <reference path="./threePlayer.d.ts" />
import { rounded } from '../../base/math/scalar.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import type { Rig } from '../../model/rig/rig.ts';
import type { DriverGraph } from '../../runtime/controller/graph.ts';
import type { ExportedFile } from '../export/report.ts';
import { standing, textFile } from './source.ts';
import { steeringSpeeds } from './steeringSpeeds.ts';

const PLAYER = 'manikin-three.js';

/** The page holds nothing of the user's but its settings, as JSON in which no tag can start. */
function page(settings: object): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<title>Manikin</title>
<link rel="icon" href="data:," />
<style>
  body { margin: 0; overflow: hidden; background: #20242b; color: #e8eaee; font: 14px system-ui, sans-serif; }
  header { position: fixed; margin: 12px; line-height: 2; }
  label { margin: 0 16px; }
</style>
<header>
  W and S walk, A and D turn, Q and E step aside. Shift runs, C crouches and Space jumps.<br />
  <select aria-label="Play"></select> <label><input type="checkbox" /> Crowd</label>
  <output>Loading. If this stays, open the page through a web server, and not as a file.</output>
</header>
<script type="importmap">{ "imports": { "three": "./${PLAYER}", "manikin/three": "./${PLAYER}" } }</script>
<script type="application/json" id="settings">${JSON.stringify(settings).replaceAll('<', '\\u003c')}</script>
<script type="module">
  import * as THREE from 'three';
  import { Crowd, loadCharacter } from 'manikin/three';

  const { model, graph, height, walk, run, standing } = JSON.parse(document.querySelector('#settings').textContent);
  const hero = await loadCharacter(model, graph);
  if (standing) {
    hero.model.position.fromArray(standing.translation);
    hero.model.quaternion.fromArray(standing.rotation);
    hero.model.scale.fromArray(standing.scale);
  }
  const tiles = new THREE.DataTexture(Uint8Array.of(9, 11, 14, 255, 14, 16, 21, 255, 14, 16, 21, 255, 9, 11, 14, 255), 2, 2);
  Object.assign(tiles, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, needsUpdate: true }).repeat.set(100, 100);
  const plane = new THREE.PlaneGeometry(200 * height, 200 * height, 20, 20).rotateX(-Math.PI / 2);
  const scene = new THREE.Scene().add(hero, new THREE.Mesh(plane, new THREE.MeshBasicMaterial({ map: tiles })));
  scene.fog = new THREE.Fog(0x20242b, 3 * height, 25 * height);
  scene.add(new THREE.HemisphereLight(0xffffff, 0x445566, 3));
  const camera = new THREE.PerspectiveCamera(45, 1, height / 20, 200 * height);
  const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  document.body.append(renderer.domElement);

  const { sequences, spaces = [], parameters = [] } = hero.files.graph;
  const [menu, tick, status] = ['select', 'input', 'output'].map((name) => document.querySelector(name));
  menu.append(...[...spaces, ...sequences].map(({ name }) => new Option(name, name)));
  menu.onchange = () => {
    hero.driver.request(menu.value);
    if (hero.driver.status === 'noRoute') hero.driver.select(menu.value);
  };
  menu.value = hero.driver.state;
  document.onchange = ({ target }) => target.blur();

  const keys = new Set();
  const down = (code) => Number(keys.has(code));
  const set = (driver, name, value) => parameters.some((each) => each.name === name) && driver.setParameter(name, value);
  function steer({ type, code, repeat, shiftKey }) {
    if (repeat) return;
    if (type === 'keydown') keys.add(code);
    else if (type === 'keyup') keys.delete(code);
    else keys.clear();
    const [forward, left] = [down('KeyW') - down('KeyS'), down('KeyQ') - down('KeyE')];
    const speed = (shiftKey ? run : walk) / (Math.hypot(forward, left) || 1);
    set(hero.driver, 'forward', speed * forward);
    set(hero.driver, 'left', speed * left);
    set(hero.driver, 'turn', 2 * (down('KeyA') - down('KeyD')));
    set(hero.driver, 'crouch', down('KeyC'));
    if (type === 'keydown' && code === 'Space') set(hero.driver, 'jump', 1);
  }
  onkeydown = onkeyup = onblur = steer;

  let crowd = null;
  tick.onchange = () => {
    if (crowd) return void (crowd.visible = tick.checked);
    scene.add((crowd = new Crowd(hero, 100)));
    for (const [index, driver] of crowd.drivers.entries()) {
      driver.placement = { x: height * ((index % 10) - 4.5), z: height * (2 + Math.floor(index / 10)), heading: index };
      set(driver, 'forward', walk * (0.6 + (index % 7) / 5));
      set(driver, 'turn', (index % 2) - 0.5);
    }
  };

  let before = performance.now();
  renderer.setAnimationLoop(() => {
    const seconds = Math.min((performance.now() - before) / 1000, 0.1);
    before = performance.now();
    hero.update(seconds);
    if (crowd?.visible) crowd.update(seconds);
    if (renderer.domElement.width !== innerWidth || renderer.domElement.height !== innerHeight) {
      renderer.setSize(innerWidth, innerHeight);
      camera.aspect = innerWidth / innerHeight;
      camera.updateProjectionMatrix();
    }
    camera.position.lerp(hero.localToWorld(new THREE.Vector3(0.6, 1.1, -2.4).multiplyScalar(height)), 1 - 0.02 ** seconds);
    camera.lookAt(hero.position.x, 0.55 * height, hero.position.z);
    renderer.render(scene, camera);
    status.value = \`\${hero.driver.state} at \${hero.position.x.toFixed(1)}, \${hero.position.z.toFixed(1)} m\`;
  });
</script>
</html>
`;
}

/** The page that steers a character, and the one script that it needs. `names` are those of its files. */
export async function threePage(
  stem: string,
  names: { readonly model: string; readonly graph: string },
  rig: Rig,
  graph: DriverGraph,
): Promise<ExportedFile[]> {
  const settings = {
    model: encodeURIComponent(names.model),
    graph: encodeURIComponent(names.graph),
    height: rounded(standingHeight(rig), 3),
    ...steeringSpeeds(graph),
    standing: standing(rig),
  };
  return [
    textFile(`${stem}.html`, page(settings), 'keep'),
    textFile(PLAYER, (await import('virtual:three-player')).default),
  ];
}
