import { messageOf } from '@manikin/shared/base/errors';
import { rounded } from '@manikin/shared/base/math/scalar';
import { plural } from '@manikin/shared/base/text';
import { addSequences } from '@manikin/shared/edit/project';
import type { Project } from '@manikin/shared/model/project/project';
import { BUILT_IN_FIGURES } from '@manikin/shared/model/rig/builtIn';
import type { Rig } from '@manikin/shared/model/rig/rig';
import { GAIT_STYLES, type GaitSettings } from '@manikin/shared/model/sequence/gait';
import { describeTravel } from '@manikin/shared/model/sequence/path';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { legsOf } from '@manikin/shared/tools/feet/legs';
import { clipsFor } from '@manikin/shared/tools/gait/clips';
import { addGaitSet, remakeGaits, setOf } from '@manikin/shared/tools/gait/inProject';
import { styleSettings } from '@manikin/shared/tools/gait/styles';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { beginGesture, committedProject, currentProject, edit, type Gesture } from '../../editor/document.ts';
import { pause, play, usePlayback } from '../../editor/playback.ts';
import { activeSequence, selectSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field, Progress } from '../../ui/Layout.tsx';
import { withoutSamples } from '../files/index.ts';
import { makeWithProgress } from './making.ts';
import { SettingsFields } from './SettingsFields.tsx';
import { usePreview } from './usePreview.ts';
import './gait.css';

const STYLE_OPTIONS = GAIT_STYLES.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }));

/** An edit that leaves one sequence to be shown. */
type Showing = (project: Project) => readonly [project: Project, shown: string];

/** Plays edits as a draft of the document, one in place of another. `keep` makes the last one real. */
function useDraft(label: string): { show: (change: Showing) => void; keep: () => void } {
  const gesture = useRef<Gesture>(null);
  useEffect(() => {
    const before = { id: activeSequence()?.id, playing: usePlayback.getState().playing, project: committedProject() };
    gesture.current = beginGesture();
    return () => {
      gesture.current?.cancel();
      if (committedProject() !== before.project) return;
      if (!before.playing) pause();
      if (before.id) selectSequence(before.id);
    };
  }, []);
  return useMemo(
    () => ({
      show(change: Showing): void {
        const [project, shown] = change(committedProject());
        gesture.current?.run(() => edit(label, () => project));
        if (currentProject() !== project) return;
        selectSequence(shown);
        play();
      },
      keep: () => gesture.current?.commit(),
    }),
    [label],
  );
}

function Summary({ sequence }: { readonly sequence: Sequence }): ReactNode {
  const { speed, sideways, duration } = sequence;
  const frames = Math.round((duration * committedProject().frameRate) / 1000);
  const travel = speed !== 0 || sideways !== 0 ? `, at ${describeTravel(sequence)}` : '';
  return `${plural(frames, 'frame')} in ${rounded(duration / 1000, 2)} s${travel}.`;
}

function figures(): Rig[] {
  return [...committedProject().rigs, ...BUILT_IN_FIGURES].filter((rig) => legsOf(rig).length > 0);
}

/** Makes a set or one clip, or with `remakes`, changes the settings of the selected one. */
export default function GaitDialog({ onClose, remakes }: DialogProps & { readonly remakes: boolean }): ReactNode {
  const [old] = useState(() => (remakes ? activeSequence() : undefined));
  const [members] = useState(() => (old ? setOf(committedProject(), old) : []));
  const [rig, setRig] = useState(() => figures().find(({ id }) => id === activeSequence()?.rig.id) ?? figures()[0]);
  const [isSet, setIsSet] = useState(!old || members.length > 1);
  const [wanted, setWanted] = useState(old?.gait?.clip ?? 'Walk');
  const [chosen, setChosen] = useState<GaitSettings>(old?.gait?.settings ?? styleSettings('neutral'));
  const [progress, setProgress] = useState<number | null>(null);
  const [failure, setFailure] = useState<string>();
  const [work] = useState(() => ({ current: new AbortController() }));
  useEffect(() => () => work.current.abort(), [work]);

  const olds = isSet ? members : old ? [old] : [];
  const clips = clipsFor(rig).filter(({ name }) => !old || olds.some(({ gait }) => gait?.clip === name));
  const clip = clips.find(({ name }) => name === wanted) ?? clips[0] ?? clipsFor(rig)[0];
  const request = useMemo(
    () => ({ rig, settings: isSet ? { ...chosen, direction: 0, turnRate: 0 } : chosen, clips: [clip.name] }),
    [rig, isSet, chosen, clip.name],
  );
  const preview = usePreview(request);
  const draft = useDraft(old ? 'Change gait settings' : isSet ? 'New gait set' : 'New gait');

  const withClips =
    (made: readonly Sequence[], shownClip: string): Showing =>
    (project) => {
      if (old) return [remakeGaits(project, olds, made), (olds.find(({ gait }) => gait?.clip === shownClip) ?? old).id];
      const added = (made.length > 1 ? addGaitSet : addSequences)(withoutSamples(project), made);
      return [added, added.sequences.findLast(({ gait }) => gait?.clip === shownClip)?.id ?? ''];
    };
  useEffect(() => {
    if (preview?.sequence && progress === null) draft.show(withClips([preview.sequence], preview.request.clips[0]));
  }, [preview]);

  const accept = async (): Promise<void> => {
    if (progress !== null) return;
    setProgress(0);
    work.current = new AbortController();
    const whole = { ...request, clips: isSet ? clips.map(({ name }) => name) : request.clips };
    try {
      const isMade = !isSet && preview?.request === request && preview.sequence;
      const made = isMade
        ? [isMade]
        : await makeWithProgress(committedProject(), whole, work.current.signal, setProgress);
      draft.show(withClips(made, clip.name));
      draft.keep();
      onClose();
    } catch (error) {
      setFailure(messageOf(error));
      setProgress(null);
    }
  };

  const actions = (
    <>
      <Button variant="quiet" className="gait-reset" onClick={() => setChosen(styleSettings(chosen.style))}>
        Reset
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={progress !== null} onClick={accept}>
        {old ? 'Apply' : isSet ? `Create ${plural(clips.length, 'clip')}` : 'Create'}
      </Button>
    </>
  );
  const scopes = [
    { value: true, label: 'The whole set' },
    { value: false, label: old ? 'This clip' : 'One clip' },
  ];
  return (
    <Dialog
      title={old ? 'Gait settings' : 'New gait'}
      width={360}
      beside
      onClose={onClose}
      onEnter={accept}
      actions={actions}
    >
      {!old && (
        <Field label="Figure">
          <Select
            label="Figure"
            value={rig}
            options={figures().map((each) => ({ value: each, label: each.name }))}
            onChange={(figure) => {
              setRig(figure);
              setChosen({ ...chosen, upperBody: null });
            }}
          />
        </Field>
      )}
      {(!old || members.length > 1) && (
        <Field label={old ? 'Change' : 'Make'}>
          <Segmented label={old ? 'Change' : 'Make'} value={isSet} options={scopes} onChange={setIsSet} />
        </Field>
      )}
      {clips.length > 1 && (
        <Field label={isSet ? 'Preview' : 'Clip'}>
          <Select
            label="Clip"
            value={clip.name}
            options={clips.map(({ name }) => ({ value: name, label: name }))}
            onChange={setWanted}
          />
        </Field>
      )}
      <Field label="Style">
        <Select
          label="Style"
          value={chosen.style}
          options={STYLE_OPTIONS}
          onChange={(style) => setChosen({ ...styleSettings(style), upperBody: chosen.upperBody })}
        />
      </Field>
      <SettingsFields
        rig={rig}
        pace={'pace' in clip ? clip.pace : 'walk'}
        isSet={isSet}
        settings={chosen}
        onChange={setChosen}
      />
      <div className="muted numeric gait-summary" role="status" aria-busy={preview?.request !== request}>
        {progress !== null ? (
          <Progress label="Making the clips" fraction={progress} />
        ) : (
          (preview?.failure ??
          failure ??
          (preview?.sequence ? <Summary sequence={preview.sequence} /> : 'Working it out…'))
        )}
      </div>
    </Dialog>
  );
}
