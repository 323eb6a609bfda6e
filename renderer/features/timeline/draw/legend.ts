import { trackBone, trackName } from '@manikin/shared/edit/customChannels';
import { boneLabel } from '@manikin/shared/model/rig/structure';
import type { Sequence } from '@manikin/shared/model/sequence/sequence';
import type { Sheet } from '../model/sheet.ts';
import { ROWS_TOP } from '../model/view.ts';
import { fillWith, type Line, type Pen, strokeLine } from './pen.ts';

/** In px. */
const SWATCH = 15;
const GAP = 5;
const HEIGHT = 16;
/** Kept clear for the values at the left. */
const MARGIN = 60;

/** Curves of several joints say whose they are. */
function curveNames(sequence: Sequence, channels: readonly number[]): string[] {
  const { rig } = sequence;
  const isOneJoint = new Set(channels.map((channel) => trackBone(sequence, channel))).size === 1;
  return channels.map((channel) => {
    const [name, bone] = [trackName(sequence, channel), trackBone(sequence, channel)];
    return isOneJoint || bone < 0 ? name : `${boneLabel(rig, bone)}: ${name}`;
  });
}

/** Names the plotted curves along the top right, if they fit on one line. */
export function drawLegend(
  pen: Pen,
  { sequence, width }: Sheet,
  channels: readonly number[],
  lines: readonly Line[],
): void {
  const names = curveNames(sequence, channels);
  const widths = names.map((name) => SWATCH + 3 * GAP + pen.measureText(name).width);
  let x = widths.reduce((left, each) => left - each, width);
  if (x < MARGIN) return;
  const y = ROWS_TOP + HEIGHT / 2;
  fillWith(pen, 'stage', 0.8);
  pen.fillRect(x - GAP, ROWS_TOP, width, HEIGHT);
  pen.textAlign = 'left';
  for (const [at, name] of names.entries()) {
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x + SWATCH, y);
    strokeLine(pen, lines[at]);
    fillWith(pen, 'text-muted');
    pen.fillText(name, x + SWATCH + GAP, y);
    x += widths[at];
  }
}
