import type { Sequence } from '../model/sequence/sequence.ts';
import { withoutExtension } from './common/fileRules.ts';

/** What Mixamo, Maya, Max, MotionBuilder, Unreal, Blender and Cinema 4D call a take that nobody named. */
const UNNAMED =
  /mixamo\.?com|(^|\|)(take[ _]?0+1|(unreal|default) ?take|anim_?stack|scene|animation|armatureaction(\.\d+)?|cinema_4d_main)(\||$)|\|action(\.\d+)?$/i;

/** A clip file may have a rest pose beside its take. One with more is a set of clips, and its name is none of theirs. */
const MAX_CLIPS = 2;

/** A file's one unnamed take is named after the file, since that is where its author put the name. */
export function namedAfterFile(sequences: readonly Sequence[], fileName: string): readonly Sequence[] {
  const [unnamed, another] = sequences.filter(({ name }) => UNNAMED.test(name));
  if (!unnamed || another || sequences.length > MAX_CLIPS) return sequences;
  return sequences.map((sequence) =>
    sequence === unnamed ? { ...sequence, name: withoutExtension(fileName) } : sequence,
  );
}
