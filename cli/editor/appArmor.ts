import { readFile, realpath } from 'node:fs/promises';

/** Holds 1 where AppArmor keeps user namespaces, which Chromium's sandbox needs, from programs that have no profile. */
const RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const PROFILE = '/etc/apparmor.d/manikin-electron';

/** Why an Electron stopped at once, and what to do, if this system's AppArmor is set to stop it. Else nothing. */
export async function appArmorAdvice(electron: string, restriction = RESTRICTION): Promise<string[]> {
  if ((await readFile(restriction, 'utf8').catch(() => '')).trim() !== '1') return [];
  // A profile's path is a pattern, and must match this one program alone.
  const pattern = (await realpath(electron)).replace(/["\\*?[\]{}^@]/g, '\\$&');
  return [
    "AppArmor on this system (as on Ubuntu 24.04) stops Electron's sandbox from starting, unless Electron has a profile.",
    `To give it one and keep the sandbox on, save these lines as ${PROFILE}:`,
    '',
    '  abi <abi/4.0>,',
    '  include <tunables/global>',
    `  profile manikin-electron "${pattern}" flags=(unconfined) {`,
    '    userns,',
    '  }',
    '',
    `Then run "sudo apparmor_parser -r ${PROFILE}", and start Manikin again.`,
  ];
}
