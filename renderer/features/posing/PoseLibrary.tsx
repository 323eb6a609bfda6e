import { blendToward, mirrorValues } from '@manikin/shared/edit/posing';
import { removePose, renamePose } from '@manikin/shared/edit/savedPoses';
import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import type { SavedPose } from '@manikin/shared/model/project/project';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { allChannels, pickValues } from '@manikin/shared/model/rig/structure';
import { FlipHorizontal2, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { ContextMenu } from '../../editor/commands/Menu.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { currentProject, edit } from '../../editor/document.ts';
import { poseTarget } from '../../editor/poseTarget.ts';
import { activeSequence, editActive } from '../../editor/selection.ts';
import { Empty } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { sketchPose } from '../../ui/sketch.ts';
import { TextField } from '../../ui/TextField.tsx';
import { Tooltip } from '../../ui/Tooltip.tsx';
import { ScopeChoice } from './ScopeChoice.tsx';
import { channelsInScope, type PoseScope } from './state.ts';

interface PoseCardProps {
  readonly rig: Rig;
  readonly pose: SavedPose;
  readonly apply: (mirrored: boolean) => void;
}

function PoseCard({ rig, pose, apply }: PoseCardProps): ReactNode {
  const [renaming, setRenaming] = useState(false);
  const entries = [
    { title: 'Apply mirrored', icon: FlipHorizontal2, run: () => apply(true) },
    { title: 'Rename', icon: Pencil, run: () => setRenaming(true) },
    { title: 'Delete', icon: Trash2, run: () => edit('Delete pose', (project) => removePose(project, pose.id)) },
  ];
  const draw = (canvas: HTMLCanvasElement | null): void => {
    if (canvas) sketchPose(canvas, rig, poseMatrices(rig, pose.values));
  };
  return (
    <ContextMenu entries={entries}>
      <div className="stack">
        <Tooltip text={`Apply "${pose.name}". Shift+click mirrors it; right-click for more.`}>
          <button type="button" className="card" onClick={(event) => apply(event.shiftKey)}>
            <canvas ref={draw} width={128} height={128} />
            {!renaming && <span className="truncate">{pose.name}</span>}
          </button>
        </Tooltip>
        {renaming && (
          <TextField
            label="Pose name"
            autoFocus
            value={pose.name}
            onCommit={(name) => edit('Rename pose', (project) => renamePose(project, pose.id, name))}
            onDone={() => setRenaming(false)}
          />
        )}
      </div>
    </ContextMenu>
  );
}

export default function PoseLibrary(): ReactNode {
  const rig = useEditor(() => activeSequence()?.rig);
  const poses = useEditor(() => currentProject().poses).filter((pose) => pose.rig === rig?.id);
  const [percent, setPercent] = useState(100);
  const [scope, setScope] = useState<PoseScope>('pose');
  if (!rig || poses.length === 0) {
    return (
      <Empty text="Keep a pose here to use it on any frame of any sequence of this figure.">
        <CommandButton id="pose.save" label="Keep this pose" />
      </Empty>
    );
  }
  const apply = ({ name, values }: SavedPose, mirrored: boolean): void => {
    const whole = pickValues(values, allChannels(rig));
    const wanted = new Set(channelsInScope(rig, scope));
    const chosen = new Map(
      [...(mirrored ? mirrorValues(rig, whole) : whole)].filter(
        ([channel]) => wanted.size === 0 || wanted.has(channel),
      ),
    );
    editActive(`Apply pose ${name}`, (sequence) => blendToward(sequence, poseTarget(), chosen, percent / 100));
  };
  return (
    <div className="stack padded">
      <div className="row">
        <span className="muted">Blend</span>
        <NumberField label="Blend amount" unit="%" value={percent} min={0} max={100} onChange={setPercent} />
        <CommandButton id="pose.save" label="Keep" />
      </div>
      <ScopeChoice value={scope} onChange={setScope} />
      <div className="cards">
        {poses.map((pose) => (
          <PoseCard key={pose.id} rig={rig} pose={pose} apply={(mirrored) => apply(pose, mirrored)} />
        ))}
      </div>
    </div>
  );
}
