// A process for tests to kill or to starve: saver PATH BYTE_COUNT [unprivileged].
// It saves until one fails, and save n fills the file with the byte n.
import { writeAtomically } from '../files/write.ts';

const [path, byteCount, unprivileged] = process.argv.slice(2);

// Root may write anywhere, so it becomes nobody.
if (unprivileged && process.getuid?.() === 0) {
  process.setgid?.(65534);
  process.setuid?.(65534);
}

try {
  for (let save = 1; ; save++) {
    process.stdout.write('.');
    await writeAtomically(path, new Uint8Array(Number(byteCount)).fill(save));
  }
} catch (error) {
  process.stderr.write(String(error));
  process.exitCode = 1;
}
