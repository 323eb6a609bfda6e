import type { FileFilter } from '@manikin/shared/host/host';

export const ROT_FILTER: FileFilter = { name: 'MANEDIT sequence', extensions: ['rot'] };
export const PROJECT_FILTER: FileFilter = { name: 'Manikin project', extensions: ['manikin'] };
