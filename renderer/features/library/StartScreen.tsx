import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { SAMPLES, type Sample } from '../../../assets/samples/index.ts';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { notifyFailure } from '../../editor/notices.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Tooltip } from '../../ui/Tooltip.tsx';
import { openEntries, useFiles } from '../files/index.ts';
import { showSample } from './samples.ts';
import { hideStartScreen } from './state.ts';
import { Thumbnail } from './Thumbnail.tsx';

const MAX_RECENTS = 5;
/** Making a sample takes a few display frames, so they come one by one. */
const SAMPLE_GAP_MS = 80;

function SampleCard({ sample }: { readonly sample: Sample }): ReactNode {
  const [sequence, setSequence] = useState<Sequence | null>(null);
  const [hovered, setHovered] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSequence(sample.create()), SAMPLE_GAP_MS * SAMPLES.indexOf(sample));
    return () => clearTimeout(timer);
  }, [sample]);
  return (
    <button
      type="button"
      className="card"
      aria-label={`${sample.name} sample`}
      onClick={() => showSample(sequence ?? sample.create())}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      {sequence ? <Thumbnail sequence={sequence} size={40} motion={hovered ? 'playing' : 'still'} /> : <i />}
      <span>{sample.name}</span>
    </button>
  );
}

function Recents(): ReactNode {
  const recents = useFiles((files) => files.recents).slice(0, MAX_RECENTS);
  return (
    <div>
      <h3>Recent</h3>
      {recents.length === 0 && (
        <p className="muted">Open a character, a capture or a .ROT file, or drop a whole folder on this window.</p>
      )}
      {recents.map((recent) => (
        <Tooltip key={recent.handle} text={recent.location}>
          <button type="button" className="recent truncate" onClick={() => openEntries([recent]).catch(notifyFailure)}>
            {recent.name}
          </button>
        </Tooltip>
      ))}
    </div>
  );
}

/** It blocks nothing: the figure plays beside it, and it goes as soon as work begins. */
export default function StartScreen(): ReactNode {
  return (
    <section className="start-screen stack" aria-label="Start">
      <div className="row">
        <h2 className="grow">Welcome to Manikin</h2>
        <IconButton icon={X} label="Close the start screen" onClick={hideStartScreen} />
      </div>
      <div className="start-actions">
        <CommandButton id="gait.new" label="New gait" variant="primary" />
        <CommandButton id="library.new" label="New sequence" />
        <CommandButton id="file.open" label="Open files" />
        <CommandButton id="library.sampleProject" label="Sample project" />
      </div>
      <div>
        <h3>Samples</h3>
        <div className="cards">
          {SAMPLES.map((sample) => (
            <SampleCard key={sample.name} sample={sample} />
          ))}
        </div>
      </div>
      <Recents />
    </section>
  );
}
