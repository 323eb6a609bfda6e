/** Separators, what Windows forbids, control characters, marks that reorder text, and halves of surrogate pairs. */
const FORBIDDEN = /[<>:"/\\|?*\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
/** Windows takes these for devices, whatever extension follows. */
const DEVICE = /^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i;
/** File systems allow 255. The rest is room for a number, an extension and a temporary suffix. */
const STEM_BYTES = 160;

function truncated(text: string): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(STEM_BYTES)).read);
}

/** A user's name as a file name, less its extension, that every system accepts and that stays in its folder. */
export function safeFileStem(name: string): string {
  const stem = truncated(name.normalize('NFC').replace(FORBIDDEN, '_').trim())
    .replace(/^\.+/, (dots) => '_'.repeat(dots.length))
    .replace(/[.\s]+$/, '');
  if (stem === '') return 'untitled';
  return DEVICE.test(stem) ? `_${stem}` : stem;
}

/** Equal for names that some file system takes for one: by letter case, by composition or by invisible characters. */
function folded(fileName: string): string {
  return fileName
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .toUpperCase()
    .normalize('NFD');
}

/** Tells whether a user's name and an extension would land on one of these files. */
export function isAmong(fileNames: readonly string[]): (name: string, extension: string) => boolean {
  const taken = new Set(fileNames.map(folded));
  return (name, extension) => taken.has(folded(safeFileStem(name) + extension));
}

/** Gives a user's name and an extension, with its dot, a file name that no earlier call got. */
export type FileNamer = (name: string, extension: string) => string;

/**
 * Names the files of one folder.
 *
 * @example
 * const nameFile = createFileNamer();
 * nameFile('a/b', '.clip'); // "a_b.clip"
 * nameFile('A:B', '.clip'); // "A_B 2.clip"
 */
export function createFileNamer(takenNames: readonly string[] = []): FileNamer {
  const taken = new Set(takenNames.map(folded));
  return (name, extension) => {
    const stem = safeFileStem(name);
    let fileName = stem + extension;
    for (let copy = 2; taken.has(folded(fileName)); copy++) fileName = `${stem} ${copy}${extension}`;
    taken.add(folded(fileName));
    return fileName;
  };
}
