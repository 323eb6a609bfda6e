import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { usePlayback } from '../playback.ts';

export function PlayButton(): ReactNode {
  return <CommandButton id="play.toggle" icon={usePlayback((state) => state.playing) ? Pause : Play} />;
}
