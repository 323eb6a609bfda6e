import { createMatrices, writeTransform } from '../../base/math/matrix.ts';
import { AXES } from '../../base/math/vector.ts';
import { createNamer } from '../../base/text.ts';
import { standingHeight } from '../../evaluate/boneShapes.ts';
import { packGlb } from '../gltf/container.ts';
import { addMachine } from './godotMachine.ts';
import { bodyScript, TREE_SCRIPT } from './godotScripts.ts';
import { Resources, real, section, text } from './godotText.ts';
import { humanoidOf } from './humanoid.ts';
import { type EngineFiles, type EngineSource, nameClips, standing, textFile } from './source.ts';
import { steeringSpeeds } from './steeringSpeeds.ts';

const ADVANCED_BY_SCRIPT = 2;
/** As a share of the figure's height. */
const CAPSULE_RADIUS = 1 / 6;
/** Godot counts a thumb's bones from the palm. */
const THUMB_SLOTS: Readonly<Record<string, string>> = {
  Proximal: 'Metacarpal',
  Intermediate: 'Proximal',
  Distal: 'Distal',
};

function nodeName(name: string): string {
  return name.replaceAll(/[.:@/"%\p{Cc}]/gu, '_');
}

function boneName(name: string): string {
  return name.replaceAll(/[:/]/g, '_');
}

/** A name that Godot's importer leaves as it is, and that says nothing of looping unless the clip loops. */
function animationName(name: string, isLoop: boolean): string {
  const plain =
    nodeName(name)
      .replaceAll(/[,[\\]/g, '_')
      .replaceAll(/[-_$]+(?=loop|cycle)/gi, '')
      .trim() || 'Clip';
  if (/^(start|end|reset)$/i.test(plain)) return `${plain}Clip`;
  return isLoop ? plain : plain.replace(/^(?=loop|cycle)/i, 'Once').replace(/(?<=loop|cycle)$/i, 'Once');
}

/** Godot puts a skeleton where its top joint was. */
function skeletonPath({ figure: { asset, nodes, skeleton } }: EngineSource): string {
  const all = asset.json.nodes;
  const joints = new Set(asset.json.skins.flatMap((skin) => skin.joints));
  const line = [nodes[skeleton.carrier]];
  const parentOf = (node: number): number => all.findIndex(({ children }) => children?.includes(node));
  while (parentOf(line[0]) >= 0) line.unshift(parentOf(line[0]));
  const above = line.slice(
    0,
    line.findIndex((node) => joints.has(node)),
  );
  return [...above.map((node) => nodeName(all[node].name ?? 'Node')), 'Skeleton3D'].join('/');
}

/** By the names of `SkeletonProfileHumanoid`. */
function boneMap({ rig, figure: { skeleton } }: EngineSource): [slot: string, bone: string][] | null {
  const humanoid = humanoidOf(rig);
  if (!humanoid) return null;
  const slots = [...humanoid].map(([slot, bone]): [string, string] => [
    slot.replace(/(?<=Thumb).+/, (joint) => THUMB_SLOTS[joint]),
    boneName(rig.bones[bone].name),
  ]);
  return skeleton.root < 0 ? slots : [['Root', boneName(skeleton.rig.bones[skeleton.root].name)], ...slots];
}

/** Godot fills in the rest. The optimiser is off, since it would thin the keys that hold the feet. */
function importSettings(source: EngineSource): string {
  const slots = boneMap(source)?.map(([slot, bone]) => `"bone_map/${slot}":&${text(bone)}`);
  // Godot's parser wants a property after every object's class.
  const map = `Object(BoneMap,"profile":Object(SkeletonProfileHumanoid,"resource_name":""),${slots?.join(',')})`;
  const retargeting = `,
${text(`PATH:${skeletonPath(source)}`)}: {
"retarget/bone_map": ${map},
"retarget/remove_tracks/unimportant_positions": false
}`;
  return `[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

animation/fps=${source.frameRate}
_subresources={
"nodes": {
"PATH:AnimationPlayer": {
"optimizer/enabled": false
}${slots ? retargeting : ''}
}
}
`;
}

function modelTransform({ rig }: EngineSource): string | undefined {
  const transform = standing(rig);
  if (!transform) return undefined;
  const matrix = createMatrices(1);
  writeTransform(matrix, 0, transform);
  const rows = AXES.flatMap((row) => AXES.map((column) => matrix[4 * column + row]));
  return `Transform3D(${[...rows, ...transform.translation].map(real).join(', ')})`;
}

function rootTrack(source: EngineSource): string | undefined {
  const { rig, carrier } = source.figure.skeleton;
  if (!source.settings.rootMotion) return undefined;
  const track = boneMap(source)
    ? '%GeneralSkeleton:Root'
    : `${skeletonPath(source)}:${boneName(rig.bones[carrier].name)}`;
  return `NodePath(${text(track)})`;
}

export function godotFiles(source: EngineSource): EngineFiles {
  const { stem, graph, figure, rig, settings } = source;
  const clips = nameClips(source, animationName);
  for (const [index, { name, loops }] of clips.entries())
    if (loops) figure.asset.json.animations[index].name = `${name}-loop`;
  const freshName = createNamer(clips.map(({ name }) => name));
  const names = [
    ...clips.map(({ name }) => name),
    ...(graph.spaces ?? []).map(({ name }) => freshName(animationName(name, true))),
  ];

  const resources = new Resources();
  const machine = addMachine(resources, { graph, clips, names, rootMotion: settings.rootMotion });
  const height = standingHeight(rig);
  const [model, body, tree] = [`${stem}.glb`, `${stem}.gd`, `${stem}_tree.gd`];
  const scene = [
    section('gd_scene format=3'),
    // A relative path is from the scene's own folder, so the files can go anywhere in a project.
    section(`ext_resource type="PackedScene" path=${text(model)} id="model"`),
    section(`ext_resource type="Script" path=${text(body)} id="body"`),
    section(`ext_resource type="Script" path=${text(tree)} id="tree"`),
    section('sub_resource type="CapsuleShape3D" id="capsule"', {
      radius: real(CAPSULE_RADIUS * height),
      height: real(height),
    }),
    ...resources.sections,
    section(`node name=${text(nodeName(stem))} type="CharacterBody3D"`, { script: 'ExtResource("body")' }),
    section('node name="Model" parent="." instance=ExtResource("model")', { transform: modelTransform(source) }),
    section('node name="Shape" type="CollisionShape3D" parent="."', {
      transform: `Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, ${real(height / 2)}, 0)`,
      shape: 'SubResource("capsule")',
    }),
    section('node name="AnimationTree" type="AnimationTree" parent="."', {
      root_node: 'NodePath("../Model")',
      root_motion_track: rootTrack(source),
      callback_mode_process: ADVANCED_BY_SCRIPT,
      tree_root: machine,
      advance_expression_base_node: 'NodePath(".")',
      anim_player: 'NodePath("../Model/AnimationPlayer")',
      script: 'ExtResource("tree")',
    }),
  ];
  const { walk, run } = steeringSpeeds(graph);
  const renamed = clips.flatMap(({ name }, index) => {
    const own = source.sequences[index].name;
    return name === own ? [] : [`"${own}" is called "${name}" in Godot.`];
  });
  return {
    files: [
      { name: model, bytes: packGlb(figure.asset) },
      textFile(`${model}.import`, importSettings(source), 'keep'),
      textFile(`${stem}.tscn`, scene.join(''), 'mergeScene'),
      textFile(body, bodyScript({ walk: real(walk), run: real(run) }), 'keep'),
      textFile(tree, TREE_SCRIPT),
    ],
    notes: renamed,
  };
}
