import fc from 'fast-check';

fc.configureGlobal({ seed: 1995, numRuns: 100 });
