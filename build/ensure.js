// node build/ensure.js installed|built
import { ensureBuilt, ensureInstalled } from './checkout.js';

if (process.argv[2] === 'built') ensureBuilt();
else ensureInstalled();
