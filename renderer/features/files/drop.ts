import { host } from '../../editor/host/host.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { openEntries } from './open.ts';

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

function showHint(shown: boolean): void {
  document.body.classList.toggle('taking-files', shown);
}

/** Opens files and folders that are dropped anywhere on the window. */
export function listenForDrops(): void {
  window.addEventListener('dragover', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showHint(true);
  });
  window.addEventListener('dragleave', ({ relatedTarget }) => {
    if (relatedTarget === null) showHint(false);
  });
  window.addEventListener('drop', (event) => {
    showHint(false);
    if (!event.dataTransfer || !carriesFiles(event)) return;
    event.preventDefault();
    host.filesOfDrop(event.dataTransfer).then(openEntries).catch(notifyFailure);
  });
}
