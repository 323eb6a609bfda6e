// The code that reads and writes projects is large, so it loads once the editor is up, and before it is needed.

import { ProjectWriter } from '@manikin/shared/formats/project/write';

export { readProjectInSteps } from '@manikin/shared/formats/project/read';
export { readCopy, writeCopy } from '@manikin/shared/formats/recovery/copy';
export { retargetErrors } from '@manikin/shared/tools/retarget/errors';
export { retarget } from '@manikin/shared/tools/retarget/retarget';

/** Saves and recovery copies share it, so that neither prints what the other has. */
export const writer = new ProjectWriter();
