import { joinBytes } from '../../base/joinBytes.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Steps } from '../../base/steps.ts';
import type { Project } from '../../model/project/project.ts';
import type { Rig } from '../../model/rig/rig.ts';
import { type PropModel, propModelsOf } from '../../model/sequence/prop.ts';
import type { Sequence } from '../../model/sequence/sequence.ts';
import { keyAtOrBefore, type Track } from '../../model/sequence/track.ts';
import type { Path } from './fault.ts';
import { parseAt } from './fields.ts';
import { printJson, printWithGaps } from './print.ts';
import { checkReferences, lookupById, parseOutline, storeOutline } from './storedProject.ts';
import { loadPropModel, propModelSchema, storePropModel } from './storedProps.ts';
import { loadRig, rigSchema, storeRig } from './storedRig.ts';
import { loadSequence, sequenceSchema, storeSequence } from './storedSequence.ts';
import { type ColumnForm, loadTrack, type StoredTrack, storeTrack, trackSchema } from './storedTrack.ts';

/** A stretch of a project's file: the text between sequences and rigs, or the bytes of one, which are kept for reuse. */
export type Piece = string | Uint8Array;

/** A track with this many keys is a piece of its own, so that an edit to a long take prints only what it touched. */
const MIN_OWN_PIECE_KEYS = 4096;
/** In characters. Less than this between two long tracks is not worth keeping as bytes. */
const MIN_KEPT_TEXT = 256;

interface NamedTrack {
  readonly track: Track;
  readonly channel: number;
  readonly label: string;
}

interface PrintedSequence {
  readonly sequence: Sequence;
  readonly pieces: readonly Piece[];
  readonly longTracks: readonly (NamedTrack & { readonly bytes: Uint8Array })[];
}

const encoder = new TextEncoder();

export function joinPieces(pieces: readonly Piece[]): Uint8Array {
  return joinBytes(pieces.map((piece) => (typeof piece === 'string' ? encoder.encode(piece) : piece)));
}

function printRig(rig: Rig, indent: string, path: Path): Uint8Array {
  const stored = parseAt(rigSchema, storeRig(rig), path);
  loadRig(stored, path);
  return encoder.encode(printJson(stored, indent));
}

function printPropModel(model: PropModel, indent: string, path: Path): Uint8Array {
  const stored = parseAt(propModelSchema, storePropModel(model), path);
  loadPropModel(stored, path);
  return encoder.encode(printJson(stored, indent));
}

function printTrack({ track, channel, label }: NamedTrack, form: ColumnForm, indent: string, path: Path): string {
  const stored = storeTrack(track, channel, label, form);
  loadTrack(parseAt(trackSchema, stored, path), LIMITS.frames, path);
  return printJson(stored, indent);
}

/** A sequence checked and stored with a stand-in for each track: its last key alone, labelled with its place in `tracks`. */
function outlineOf(sequence: Sequence, path: Path): { outline: object; tracks: NamedTrack[] } {
  const tracks: NamedTrack[] = [];
  const standIn = (track: Track, channel: number, label: string): StoredTrack => ({
    channel,
    label: String(tracks.push({ track, channel, label }) - 1),
    frames: [keyAtOrBefore(track, Infinity)?.frame ?? -1],
    values: [0],
    curves: 'linear',
  });
  const outline = parseAt(sequenceSchema, storeSequence(sequence, standIn), path);
  loadSequence(outline, sequence.rig, lookupById(propModelsOf([sequence]), path, 'model'), path);
  return { outline, tracks };
}

/** Prints a project's file in short steps, and prints again only what has changed. Its steps throw a `Fault`. */
export class ProjectPrinter {
  readonly #form: ColumnForm;
  /** By id, so that only the latest version of each is held. */
  readonly #sequences = new Map<string, PrintedSequence>();
  /** Rigs and props' models. */
  readonly #models = new Map<Rig | PropModel, Uint8Array>();

  constructor(form: ColumnForm) {
    this.#form = form;
  }

  *print(project: Project): Steps<Piece[]> {
    const { sequences, rigs } = project;
    const outline = parseOutline(storeOutline(project));
    checkReferences(outline, rigs, sequences);
    const ids = new Set(sequences.map(({ id }) => id));
    for (const id of this.#sequences.keys()) if (!ids.has(id)) this.#sequences.delete(id);

    const propModels = propModelsOf(sequences);
    const places = new Map<object, number>(
      [...sequences.entries(), ...rigs.entries(), ...propModels.entries()].map(([at, item]) => [item, at]),
    );
    for (const model of this.#models.keys()) if (!places.has(model)) this.#models.delete(model);
    const pieces: Piece[] = [];
    for (const part of printWithGaps(outline, '', (record) => places.has(record))) {
      if (typeof part === 'string') {
        pieces.push(part);
        continue;
      }
      const at = places.get(part.record) ?? 0;
      if (part.record === sequences[at]) {
        pieces.push(...(yield* this.#printSequence(sequences[at], part.indent, at, sequences.length)));
        continue;
      }
      const model = part.record === rigs[at] ? rigs[at] : propModels[at];
      const bytes =
        this.#models.get(model) ??
        ('bones' in model
          ? printRig(model, part.indent, ['rigs', at])
          : printPropModel(model, part.indent, ['propModels', at]));
      this.#models.set(model, bytes);
      pieces.push(bytes);
      yield 1;
    }
    return [...pieces, '\n'];
  }

  *#printSequence(sequence: Sequence, indent: string, at: number, count: number): Steps<readonly Piece[]> {
    const earlier = this.#sequences.get(sequence.id);
    if (earlier?.sequence === sequence) return earlier.pieces;
    const path = ['sequences', at];
    const { outline, tracks } = outlineOf(sequence, path);
    const pieces: Piece[] = [];
    const longTracks: PrintedSequence['longTracks'][number][] = [];
    let text = '';
    for (const part of printWithGaps(outline, indent, (record) => 'curves' in record)) {
      if (typeof part === 'string') {
        text += part;
        continue;
      }
      const number = Number((part.record as StoredTrack).label);
      const named = tracks[number];
      const print = (): string => printTrack(named, this.#form, part.indent, [...path, named.label]);
      if (named.track.keyCount < MIN_OWN_PIECE_KEYS) {
        text += print();
      } else {
        const known = earlier?.longTracks.find(
          ({ track, channel, label }) => track === named.track && channel === named.channel && label === named.label,
        );
        const bytes = known?.bytes ?? encoder.encode(print());
        longTracks.push({ ...named, bytes });
        pieces.push(text.length < MIN_KEPT_TEXT ? text : encoder.encode(text), bytes);
        text = '';
      }
      yield (at + number / tracks.length) / count;
    }
    pieces.push(encoder.encode(text));
    this.#sequences.set(sequence.id, { sequence, pieces, longTracks });
    return pieces;
  }
}
