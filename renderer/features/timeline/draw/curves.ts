import { trackBone, trackUnit } from '@manikin/shared/edit/customChannels';
import { trackValue } from '@manikin/shared/evaluate/layers';
import { type Plot, type PlottedKey, plotOf, plottedHandles, plottedKeys } from '../model/plot.ts';
import { channelColour, sideColour } from '../model/rows.ts';
import { NARROWEST_KEY, type Sheet } from '../model/sheet.ts';
import { ROWS_TOP } from '../model/view.ts';
import { drawLegend } from './legend.ts';
import { fillWith, type Line, type Pen, roundStep, SELECTED_COLOUR, strokeLine, strokeWith } from './pen.ts';

const DASHES = [[], [6, 3], [2, 2], [8, 2, 2, 2]];

/** Curves of one colour are told apart by their dashes. Any past the last pattern are solid, which is quicker to draw. */
function linesOf(tokens: readonly string[]): Line[] {
  return tokens.map((token, at) => ({
    token,
    dashes: DASHES[tokens.slice(0, at).filter((each) => each === token).length] ?? [],
  }));
}

function gridValues({ height }: Sheet, plot: Plot): number[] {
  const step = roundStep(24 / plot.pixelsPerUnit);
  const values: number[] = [];
  for (let at = Math.floor(plot.low / step); plot.y(at * step) > ROWS_TOP + 6; at++) {
    if (plot.y(at * step) < height - 6) values.push(Number((at * step).toPrecision(10)));
  }
  return values;
}

/** It goes on past a loop's ends, to show how the curve meets itself. */
function drawCurve(pen: Pen, { sequence, axis, width }: Sheet, plot: Plot, channel: number, line: Line): void {
  const [zero, scale] = [plot.y(0), plot.pixelsPerCount(channel)];
  pen.beginPath();
  for (let x = 0; x <= width; x += 1.5) {
    pen.lineTo(x, zero - trackValue(sequence, channel, axis.frameAt(x)) * scale);
  }
  strokeLine(pen, line);
}

function drawDots(pen: Pen, keys: readonly PlottedKey[], token: string, radius: number): void {
  pen.beginPath();
  for (const { x, y } of keys) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  fillWith(pen, token);
  pen.fill();
}

/** Keys have their sides' colours. So do lines where both sides are plotted; otherwise they have their axes'. */
export function drawCurves(pen: Pen, sheet: Sheet): void {
  const { sequence, width } = sheet;
  const plot = plotOf(sheet);
  const values = gridValues(sheet, plot);
  for (const value of values) {
    fillWith(pen, value === 0 ? 'line-strong' : 'line', 0.7);
    pen.fillRect(0, Math.round(plot.y(value)), width, 1);
  }
  const sideOf = (channel: number): string => sideColour(sequence.rig, trackBone(sequence, channel));
  const comparesSides = ['left', 'right'].every((side) => plot.channels.some((channel) => sideOf(channel) === side));
  const lines = linesOf(
    plot.channels.map((channel) => (comparesSides ? sideOf(channel) : channelColour(sequence, channel))),
  );
  drawLegend(pen, sheet, plot.channels, lines);
  for (const [at, channel] of plot.channels.entries()) drawCurve(pen, sheet, plot, channel, lines[at]);

  const radius = sheet.axis.pixelsPerFrame < NARROWEST_KEY ? 2 : 3;
  const keys = plot.channels.flatMap((channel) => {
    const plotted = plottedKeys(sheet, plot, channel, NARROWEST_KEY);
    drawDots(pen, plotted, sideOf(channel), radius);
    return plotted;
  });
  pen.beginPath();
  for (const { key, x, y } of plottedHandles(sheet, plot, keys)) {
    pen.moveTo(key.x, key.y);
    pen.lineTo(x, y);
    pen.rect(x - 2.5, y - 2.5, 5, 5);
  }
  strokeWith(pen, 'text');
  pen.stroke();
  drawDots(
    pen,
    keys.filter(({ selected }) => selected),
    SELECTED_COLOUR,
    radius + 1,
  );

  const symbols = new Set(plot.channels.map((channel) => trackUnit(sequence, channel).symbol));
  const unit = symbols.size === 1 ? [...symbols][0].replace('mm', ' mm') : '';
  pen.textAlign = 'left';
  strokeWith(pen, 'stage', 5);
  fillWith(pen, 'text-muted');
  for (const value of values) {
    pen.strokeText(`${value}${unit}`, 3, plot.y(value));
    pen.fillText(`${value}${unit}`, 3, plot.y(value));
  }
}
