// `npm start -- [PATH...]`: installs and builds as needed, then runs the `manikin` command.
import { ensureBuilt } from './checkout.js';

ensureBuilt();
// npm runs scripts in the project's root, but paths are typed from where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
await import(new URL('../dist/cli/main.js', import.meta.url).href);
