import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';

/**
 * The start of a command line that runs the rest with a real, empty disk of 64 KiB at `folder`. The disk is in a mount
 * namespace, so only that process sees it, and it goes when the process ends.
 */
export function withSmallDisk(folder: string, options = 'rw'): string[] {
  const script = `mount -t tmpfs -o size=64k,${options} small "$0" && exec "$@"`;
  return ['unshare', '--map-root-user', '--mount', 'sh', '-c', script, folder];
}

/** For skipping: only Linux has mount namespaces, and some systems forbid them. */
export function lacksSmallDisks(): boolean {
  const [command, ...args] = withSmallDisk(tmpdir());
  return spawnSync(command, [...args, 'true']).status !== 0;
}
