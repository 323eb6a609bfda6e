import { poseMatrices } from '@manikin/shared/evaluate/kinematics/forward';
import type { Mixer } from '@manikin/shared/model/project/mixer';
import { MixPlayer } from '@manikin/shared/tools/mixer/mixPlayer';
import { mixOf, type ProjectMix } from '@manikin/shared/tools/mixer/settings';
import { Play } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { useEditor } from '../../editor/createStore.ts';
import { useProject } from '../../editor/document.ts';
import { activeSequence } from '../../editor/selection.ts';
import { stage } from '../../editor/stage.ts';
import { Button, CommandButton } from '../../ui/Button.tsx';
import { Toggle } from '../../ui/Choice.tsx';
import { Empty } from '../../ui/Layout.tsx';
import { TransportBar } from '../built/TransportBar.tsx';
import { perform, position, stopPerforming, useTransport } from '../built/transport.ts';
import { LayerRow } from './LayerRow.tsx';
import { editMix, MIXER } from './state.ts';
import './mixer.css';

function performMix(player: MixPlayer): void {
  const { rig, timing } = player;
  perform({
    owner: MIXER,
    label: 'Mixing',
    rig,
    duration: timing.duration,
    loops: timing.loops,
    write: (time, travelled, out) => {
      poseMatrices(rig, player.sample(time), out);
      stage.floorShift.set(0, (-timing.speed * travelled) / 1e6);
    },
  });
}

function Layers({ mix, settings }: { readonly mix: ProjectMix; readonly settings: Mixer }): ReactNode {
  const { layers, inPhase } = mix;
  const player = useMemo(() => new MixPlayer(mix), [mix]);
  const { timing } = player;
  const isShown = useTransport(({ performance }) => performance?.owner === MIXER);
  const list = useRef<HTMLUListElement>(null);

  // A change to the mix shows it again. A change to a sequence only updates it, since that may be the user's posing.
  const shownSettings = useRef<Mixer | null>(null);
  useEffect(() => {
    if (settings !== shownSettings.current || useTransport.getState().performance?.owner === MIXER) performMix(player);
    shownSettings.current = settings;
  }, [player, settings]);
  useEffect(() => {
    const stopFollowing = position.subscribe(({ along }) =>
      list.current?.style.setProperty('--along', `${100 * along}%`),
    );
    return () => {
      stopFollowing();
      stopPerforming(MIXER);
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
          <TransportBar />
        ) : (
          <Button icon={Play} onClick={() => performMix(player)}>
            Preview the mix
          </Button>
        )}
        <span className="grow muted numeric truncate">{`${(timing.speed / 1000).toFixed(2)} m/s`}</span>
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
