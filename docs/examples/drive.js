// Drives a three.js character with the files that Manikin built, and prints where it goes. In a folder with them:
//
//   node drive.js hero.graph.json hero.glb

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Driver, GraphClips, openClip, openSkeleton, Pose, readGraph } from 'manikin/core';
import { PropertyBinding, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const [graphPath, modelPath] = process.argv.slice(2);
const read = (name) => readFileSync(join(dirname(graphPath), name));

// Once, for any number of characters.
const graph = readGraph(readFileSync(graphPath), graphPath);
const skeleton = openSkeleton(read(graph.skeleton), graph.skeleton);
const clips = new GraphClips(
  graph,
  skeleton,
  graph.sequences.map(({ clip }) => openClip(read(clip), clip)),
);

// For each character.
const { scene: character } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(modelPath)).buffer, '');
const nodes = skeleton.names.map((name) => character.getObjectByName(PropertyBinding.sanitizeNodeName(name)));
const driver = new Driver(graph);
const pose = new Pose(skeleton);

// On each frame.
function update(seconds) {
  driver.update(seconds);
  const { locals } = clips.sample([driver], pose);
  for (const [bone, node] of nodes.entries()) {
    node.position.fromArray(locals, 10 * bone);
    node.quaternion.fromArray(locals, 10 * bone + 3);
    node.scale.fromArray(locals, 10 * bone + 7);
  }
  character.position.set(driver.placement.x, 0, driver.placement.z);
  character.rotation.y = driver.placement.heading;
}

// A game would set this from its player's stick. Here each speed, in m/s, gets three seconds.
for (const speed of [0, 1.3, 3.5, 0]) {
  driver.setParameter('forward', speed);
  for (let frame = 0; frame < 180; frame++) update(1 / 60);
  const top = Math.max(...nodes.map((node) => node.getWorldPosition(new Vector3()).y));
  console.log(
    `${speed} m/s: ${driver.sequence.name}, ${character.position.z.toFixed(0)} m along, top joint at ${top.toFixed(1)} m`,
  );
}
