// The command's entry. The rest is loaded only on a Node that can run it.
import '../build/requireNode.js';

await import('./main.ts');
