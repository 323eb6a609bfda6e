import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePlayback } from '../../editor/playback.ts';
import { CommandButton } from '../../ui/Button.tsx';

export function PlayButton(): ReactNode {
  return <CommandButton id="play.toggle" icon={usePlayback((state) => state.playing) ? Pause : Play} />;
}
