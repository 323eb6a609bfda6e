// Imported first, this stops with a plain message on a Node that cannot run Manikin. Keep it in step with `engines` in
// package.json, and to syntax that old versions can read.
const [major, minor] = process.versions.node.split('.').map(Number);

if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Manikin needs Node 22.12 or later, or 20.19 or a later 20. This is Node ${process.versions.node}: ` +
      'get a newer one from https://nodejs.org.',
  );
  process.exit(1);
}
