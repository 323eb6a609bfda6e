import type { Rig } from '@manikin/shared/model/rig/rig';
import { allChannels, boneLabel, channelsByBone, joints, sideOf } from '@manikin/shared/model/rig/structure';
import type { ReactNode } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { isTimelinePlaying } from '../../editor/playback.ts';
import { activeLayer, describePoseTarget } from '../../editor/poseTarget.ts';
import { activeSequence, selectBone, selectedBone } from '../../editor/selection.ts';
import { Select, Toggle } from '../../ui/Choice.tsx';
import { ChannelField, useUnits } from './ChannelField.tsx';
import './inspector.css';

/** A rig with more shows one joint at a time. */
const MAX_JOINTS_LISTED = 12;
const KIND_NAMES = { move: 'Move', rotate: 'Rotate', scale: 'Scale' } as const;

interface JointProps {
  readonly rig: Rig;
  readonly bone: number;
}

function Fields({ rig, channels }: { readonly rig: Rig; readonly channels: readonly number[] }): ReactNode {
  const byAxis = channels.toSorted((a, b) => rig.channels[a].axis - rig.channels[b].axis);
  return byAxis.map((channel) => <ChannelField key={channel} rig={rig} channel={channel} />);
}

/** A line for each kind of channel that a joint has. */
function JointLines({ rig, bone }: JointProps): ReactNode {
  return Object.entries(KIND_NAMES).map(([kind, title]) => {
    const channels = channelsByBone(rig)[bone].filter((channel) => rig.channels[channel].kind === kind);
    return (
      channels.length > 0 && (
        <div key={kind} className="joint-line">
          <span className="muted">{channels.length === 1 ? rig.channels[channels[0]].name : title}</span>
          <Fields rig={rig} channels={channels} />
        </div>
      )
    );
  });
}

function JointRow({ rig, bone }: JointProps): ReactNode {
  const isSelected = useEditor(() => selectedBone() === bone);
  const channels = channelsByBone(rig)[bone];
  const name = (
    <button type="button" className="joint-name truncate" aria-pressed={isSelected} onClick={() => selectBone(bone)}>
      <i style={{ background: `var(--${sideOf(rig, bone) ?? 'text-muted'})` }} />
      {boneLabel(rig, bone)}
    </button>
  );
  return (
    <div className="joint" data-selected={isSelected}>
      <div className="joint-line">
        {name}
        {channels.length <= 2 && <Fields rig={rig} channels={channels} />}
      </div>
      {channels.length > 2 && <JointLines rig={rig} bone={bone} />}
    </div>
  );
}

function OneJoint({ rig }: { readonly rig: Rig }): ReactNode {
  const selected = useEditor(selectedBone);
  const bone = selected < 0 ? rig.body : selected;
  const options = joints(rig).map((joint) => ({ value: joint, label: boneLabel(rig, joint) }));
  return (
    <>
      <Select label="Joint" value={bone} options={options} onChange={selectBone} />
      {bone >= 0 && <JointLines rig={rig} bone={bone} />}
    </>
  );
}

/** It stands out whenever the figure on view is not simply what the fields say. */
function TargetCaption(): ReactNode {
  const text = useEditor(describePoseTarget);
  const isMarked = useEditor(() => isTimelinePlaying() || activeLayer() !== null);
  return (
    <span className="truncate muted numeric" style={isMarked ? { color: 'var(--accent)' } : undefined} title={text}>
      Edits go to {text}
    </span>
  );
}

export function PoseSection(): ReactNode {
  const rig = useEditor(() => activeSequence()?.rig);
  const stored = useUnits((units) => units.stored);
  if (!rig) return null;
  const idle = allChannels(rig).filter((channel) => rig.channels[channel].bone < 0);
  return (
    <>
      <TargetCaption />
      {joints(rig).length > MAX_JOINTS_LISTED ? (
        <OneJoint rig={rig} />
      ) : (
        <div>
          {joints(rig).map((bone) => (
            <JointRow key={bone} rig={rig} bone={bone} />
          ))}
        </div>
      )}
      {idle.map((channel) => (
        <div key={channel} className="joint-line">
          <span className="joint-name muted" title="Kept in the file, but it moves nothing">
            {rig.channels[channel].name}
          </span>
          <ChannelField rig={rig} channel={channel} />
        </div>
      ))}
      <Toggle label="Stored integers" checked={stored} onChange={(checked) => useUnits.setState({ stored: checked })} />
    </>
  );
}
