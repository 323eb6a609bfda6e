import type { Mixer } from '@manikin/shared/model/project/mixer';
import { MixPlayer } from '@manikin/shared/tools/mixer/mixPlayer';
import { mixOf, type ProjectMix } from '@manikin/shared/tools/mixer/settings';
import { Play } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { SourceBar } from '../../editor/controls/SourceBar.tsx';
import { useEditor } from '../../editor/createStore.ts';
import { useProject } from '../../editor/document.ts';
import { standAt } from '../../editor/floor.ts';
import { poseSource, releaseStage, setPoseSource, sourcePlayhead } from '../../editor/playback.ts';
import { activeSequence } from '../../editor/selection.ts';
import { Button } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/Choice.tsx';
import { Empty } from '../../ui/Layout.tsx';
import { LayerRow } from './LayerRow.tsx';
import { editMix, MIXER } from './state.ts';
import './mixer.css';

function showMix(player: MixPlayer): void {
  const { rig, timing } = player;
  setPoseSource({
    owner: MIXER,
    label: 'Mixing',
    rig,
    timing,
    write: (out, time, travelled) => {
      player.matrices(time, out);
      standAt(player.placementAt(travelled), timing.loops);
    },
  });
}

function Layers({ mix, settings }: { readonly mix: ProjectMix; readonly settings: Mixer }): ReactNode {
  const { layers, inPhase } = mix;
  const player = useMemo(() => new MixPlayer(mix), [mix]);
  const { timing } = player;
  const isShown = useEditor(() => poseSource()?.owner === MIXER);
  const list = useRef<HTMLUListElement>(null);

  // A change to the mix shows it again. A change to a sequence only updates it, since that may be the user's posing.
  const shownSettings = useRef<Mixer | null>(null);
  useEffect(() => {
    if (settings !== shownSettings.current || poseSource()?.owner === MIXER) showMix(player);
    shownSettings.current = settings;
  }, [player, settings]);
  useEffect(() => {
    const stopFollowing = sourcePlayhead.subscribe(({ along }) =>
      list.current?.style.setProperty('--along', `${100 * along}%`),
    );
    return () => {
      stopFollowing();
      releaseStage(MIXER);
      shownSettings.current = null;
    };
  }, []);

  return (
    <div className="mixer">
      <div className="row mixer-bar">
        <CommandButton id="mixer.addLayer" label="Add layer" />
        <Toggle
          label="Keep loops in phase"
          checked={inPhase}
          onChange={(on) => editMix('Keep loops in phase', { inPhase: on })}
        />
        {isShown ? (
          <SourceBar />
        ) : (
          <Button icon={Play} onClick={() => showMix(player)}>
            Preview the mix
          </Button>
        )}
        <span className="grow muted numeric truncate">{`${player.meanSpeed.toFixed(2)} m/s`}</span>
        <CommandButton id="mixer.bake" label="Bake to a sequence" variant="primary" />
      </div>
      <div className="mixer-layers">
        <div className="mixer-row muted" aria-hidden>
          <span>Sequence</span>
          <span>Over the rows above</span>
          <span>Mask</span>
          <span>Weight</span>
          <span>Feet down</span>
        </div>
        <ul aria-label="Layers" ref={list} data-shown={isShown}>
          {layers.map(({ id }, index) => (
            <LayerRow key={id} layers={layers} index={index} timing={timing} />
          ))}
        </ul>
      </div>
    </div>
  );
}

export default function MixerPanel(): ReactNode {
  const project = useProject();
  const rig = useEditor(() => activeSequence()?.rig);
  const mix = useMemo(() => rig && mixOf(project, rig), [project, rig]);
  if (mix?.layers.length) return <Layers key={rig?.id} mix={mix} settings={project.mixer} />;
  return (
    <Empty text="Play sequences together: blend a walk into a run, or wave while walking. Then bake the result.">
      <CommandButton id="mixer.addLayer" label="Add layer" variant="primary" />
    </Empty>
  );
}
