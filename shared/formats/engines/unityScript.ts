/**
 * The editor script that builds an Animator Controller from the JSON beside it. Unity documents this way to make one,
 * and not its files' format.
 * @param id Letters and digits that tell this character's script from another's in the project.
 */
export function controllerScript(id: string): string {
  return `// Builds an Animator Controller from the .animator.json beside this file. Each export writes both again.
#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;

namespace Manikin.Export_${id}
{
    class ControllerBuilder : AssetPostprocessor
    {
        const string Id = "${id}";
        const string Ending = ".animator.json";

#pragma warning disable 649
        [Serializable] class Parameter { public string name; public bool trigger; }
        [Serializable] class Point { public string take; public float x, y; }
        [Serializable] class State { public string name; public string[] axes; public Point[] points; }
        [Serializable] class Condition { public string parameter, mode; public float value; }
        [Serializable] class Link { public int from, to; public float exit, entry, blend; public Condition[] conditions; }
        [Serializable] class Graph { public string id; public int start; public Parameter[] parameters; public State[] states; public Link[] links; }
#pragma warning restore 649

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            var stems = imported.Where(path => path.EndsWith(Ending) || path.EndsWith(".fbx"))
                .Select(path => path.Substring(0, path.Length - (path.EndsWith(Ending) ? Ending : ".fbx").Length));
            foreach (var stem in stems.Distinct().Where(each => File.Exists(each + Ending)))
                EditorApplication.delayCall += () => Build(stem);
        }

        static void Build(string stem)
        {
            var json = File.ReadAllText(stem + Ending);
            var graph = JsonUtility.FromJson<Graph>(json);
            var model = AssetImporter.GetAtPath(stem + ".fbx") as ModelImporter;
            if (graph.id != Id || model == null) return;
            var clips = AssetDatabase.LoadAllAssetsAtPath(model.assetPath).OfType<AnimationClip>().ToArray();
            Func<string, AnimationClip> clipOf = take => model.clipAnimations.Where(each => each.takeName == take)
                .Select(each => clips.FirstOrDefault(clip => clip.name == each.name)).FirstOrDefault();

            // The asset is kept, and with it its GUID, its other layers and its other parameters.
            var path = stem + ".controller";
            var controller = AssetDatabase.LoadAssetAtPath<AnimatorController>(path);
            if (controller == null) controller = AnimatorController.CreateAnimatorControllerAtPath(path);
            var importer = AssetImporter.GetAtPath(path);
            var stamp = Hash128.Compute(json).ToString();
            if (importer.userData == stamp) return;
            var machine = controller.layers[0].stateMachine;
            foreach (var old in machine.anyStateTransitions) machine.RemoveAnyStateTransition(old);
            foreach (var old in machine.states) machine.RemoveState(old.state);
            foreach (var parameter in graph.parameters.Where(each => controller.parameters.All(old => old.name != each.name)))
                controller.AddParameter(parameter.name, parameter.trigger ? AnimatorControllerParameterType.Trigger : AnimatorControllerParameterType.Float);

            var states = graph.states.Select(each =>
            {
                if (each.axes.Length == 0)
                {
                    var plain = machine.AddState(each.name);
                    plain.motion = clipOf(each.points[0].take);
                    return plain;
                }
                var state = controller.CreateBlendTreeInController(each.name, out var tree);
                tree.blendType = each.axes.Length == 1 ? BlendTreeType.Simple1D : BlendTreeType.FreeformDirectional2D;
                tree.useAutomaticThresholds = false;
                tree.blendParameter = each.axes.First();
                tree.blendParameterY = each.axes.Last();
                foreach (var point in each.points)
                {
                    if (each.axes.Length == 1) tree.AddChild(clipOf(point.take), point.x);
                    else tree.AddChild(clipOf(point.take), new Vector2(point.x, point.y));
                }
                return state;
            }).ToArray();
            machine.defaultState = states[graph.start];

            foreach (var link in graph.links)
            {
                var transition = link.from < 0 ? machine.AddAnyStateTransition(states[link.to]) : states[link.from].AddTransition(states[link.to]);
                transition.canTransitionToSelf = false;
                transition.hasExitTime = link.exit > 0;
                transition.exitTime = link.exit;
                transition.hasFixedDuration = true;
                transition.duration = link.blend;
                transition.offset = link.entry;
                transition.interruptionSource = TransitionInterruptionSource.Destination;
                foreach (var condition in link.conditions)
                    transition.AddCondition((AnimatorConditionMode)Enum.Parse(typeof(AnimatorConditionMode), condition.mode), condition.value, condition.parameter);
            }
            EditorUtility.SetDirty(controller);
            AssetDatabase.SaveAssets();
            importer.userData = stamp;
            importer.SaveAndReimport();
        }
    }
}
#endif
`;
}
