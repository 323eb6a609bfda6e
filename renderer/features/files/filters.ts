import { FILE_TYPES, type FileType } from '@manikin/shared/formats/fileTypes';
import type { FileFilter } from '@manikin/shared/host/host';

function filterOf({ name, extensions }: FileType): FileFilter {
  return { name, extensions: [...extensions] };
}

export const ROT_FILTER = filterOf(FILE_TYPES.rot);
export const PROJECT_FILTER = filterOf(FILE_TYPES.project);
