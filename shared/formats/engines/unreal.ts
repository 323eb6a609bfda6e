import { fbxForEngine } from './fbxForEngine.ts';
import { type EngineFiles, type EngineSource, jsonFile, nameClips, textFile } from './source.ts';

/** It holds nothing of the user's, and reads the JSON of its own name. */
const IMPORT_SCRIPT = `"""Imports a Manikin export. In Unreal, choose Tools > Execute Python Script, and this file."""

import json
from pathlib import Path

import unreal

HERE = Path(__file__).resolve()
DATA = json.loads(HERE.with_suffix(".json").read_text(encoding="utf-8"))
FOLDER = "/Game/Manikin/" + DATA["asset"]
TRACK = "Manikin"

tools = unreal.AssetToolsHelpers.get_asset_tools()
assets = unreal.EditorAssetLibrary
library = unreal.AnimationLibrary


def import_fbx():
    options = unreal.FbxImportUI()
    options.set_editor_property("automated_import_should_detect_type", False)
    options.set_editor_property("mesh_type_to_import", unreal.FBXImportType.FBXIT_SKELETAL_MESH)
    for name in ("import_mesh", "import_as_skeletal", "import_animations", "import_materials", "import_textures"):
        options.set_editor_property(name, True)
    options.skeletal_mesh_import_data.set_editor_property("import_morph_targets", True)
    options.anim_sequence_import_data.set_editor_property("custom_sample_rate", DATA["frameRate"])

    task = unreal.AssetImportTask()
    task.set_editor_property("filename", str(HERE.with_name(DATA["model"])))
    task.set_editor_property("destination_path", FOLDER)
    task.set_editor_property("destination_name", DATA["asset"])
    task.set_editor_property("factory", unreal.FbxFactory())
    task.set_editor_property("options", options)
    task.set_editor_property("automated", True)
    # Assets that are there keep their references and their own import settings.
    task.set_editor_property("replace_existing", True)
    task.set_editor_property("replace_existing_settings", False)
    tools.import_asset_tasks([task])


def notify_class(name):
    """A Blueprint for each name of event, whose Received Notify is yours to fill in."""
    path = FOLDER + "/" + name
    if not assets.does_asset_exist(path):
        factory = unreal.BlueprintFactory()
        factory.set_editor_property("parent_class", unreal.AnimNotify)
        tools.create_asset(name, FOLDER, unreal.Blueprint, factory)
    return assets.load_blueprint_class(path)


def clip_of(sequence):
    """An animation's name ends in that of its take, unless there is only one."""
    name = sequence.get_name()
    clips = [clip for clip in DATA["clips"] if len(DATA["clips"]) == 1 or name.endswith("_" + clip["name"])]
    return max(clips, key=lambda clip: len(clip["name"]), default=None)


def set_up(sequence, clip):
    sequence.set_editor_property("enable_root_motion", DATA["rootMotion"])
    sequence.set_editor_property("loop", clip["loops"])
    if library.is_valid_anim_notify_track_name(sequence, TRACK):
        library.remove_animation_notify_events_by_track(sequence, TRACK)
    else:
        library.add_animation_notify_track(sequence, TRACK)
    for event in clip["events"]:
        library.add_animation_notify_event(sequence, TRACK, event["time"], notify_class(event["notify"]))


import_fbx()
for asset_path in assets.list_assets(FOLDER, recursive=False):
    asset = assets.load_asset(asset_path)
    if isinstance(asset, unreal.AnimSequence) and clip_of(asset):
        set_up(asset, clip_of(asset))
assets.save_directory(FOLDER)
`;

function assetName(name: string): string {
  return name.replaceAll(/[^\p{L}\p{N}_]/gu, '_');
}

export async function unrealFiles(source: EngineSource): Promise<EngineFiles> {
  const { stem, frameRate, settings } = source;
  const clips = nameClips(source, assetName).map(({ name, loops, events }) => ({
    name,
    loops,
    events: events.map((event) => ({ ...event, notify: `AN_${assetName(event.name)}` })),
  }));
  const { bytes, notes } = await fbxForEngine(source);
  const model = `${stem}.fbx`;
  return {
    files: [
      { name: model, bytes },
      textFile(`${stem}_unreal.py`, IMPORT_SCRIPT),
      jsonFile(`${stem}_unreal.json`, {
        model,
        asset: assetName(stem),
        frameRate,
        rootMotion: settings.rootMotion,
        clips,
      }),
    ],
    notes,
  };
}
