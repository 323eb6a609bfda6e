// Holds the folders of shared/ and renderer/ to their layers: see docs/architecture.md. Part of `npm run lint`.
// Biome finds cycles only between files, and dependency-cruiser cannot read TypeScript 7 projects.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseSync } from 'vite';

/** @typedef {{ from: string, to: string }} Import Both are paths from the root. */

/** @type {Record<string, string[]>} Each folder may import only those before it. */
const LAYERS = {
  shared: ['base', 'runtime', 'builder', 'model', 'evaluate', 'edit', 'tools', 'formats', 'host'],
  renderer: ['ui', 'editor', 'features', 'app'],
};

/**
 * Types count, and tests do not.
 * @param {string} root
 * @returns {Import[]}
 */
export function importsUnder(root) {
  return Object.keys(LAYERS)
    .flatMap((workspace) =>
      readdirSync(join(root, workspace), { recursive: true, encoding: 'utf8' }).map(
        (path) => `${workspace}/${path.replaceAll('\\', '/')}`,
      ),
    )
    .filter((from) => /\.tsx?$/.test(from) && !/\.test\.|node_modules/.test(from))
    .flatMap((from) => {
      const source = readFileSync(join(root, from), 'utf8');
      const { staticImports, staticExports, dynamicImports } = parseSync(from, source).module;
      return [
        ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
        ...staticExports.flatMap(({ entries }) => entries.map(({ moduleRequest }) => moduleRequest?.value ?? '')),
        ...dynamicImports.map(({ moduleRequest }) => source.slice(moduleRequest.start + 1, moduleRequest.end - 1)),
      ]
        .filter((specifier) => specifier.startsWith('.'))
        .map((specifier) => ({ from, to: posix.join(posix.dirname(from), specifier) }));
    });
}

/**
 * @param {Import} each
 * @returns {string | null}
 */
function layerFault({ from, to }) {
  const [[workspace, layer, feature], [toWorkspace, toLayer, toFeature, ...inside]] = [from.split('/'), to.split('/')];
  if (toWorkspace !== workspace || feature === undefined) return null;
  const order = LAYERS[workspace];
  if (!order.includes(layer)) return `${workspace}/${layer} is not a layer`;
  if (!order.slice(0, order.indexOf(layer) + 1).includes(toLayer)) return `${layer} may not import ${toLayer}`;
  const entersFeature = toLayer === 'features' && (layer !== 'features' || feature !== toFeature);
  return entersFeature && inside.join('/') !== 'index.ts' ? "only a feature's index.ts is public" : null;
}

/**
 * The imports that are part of a cycle between the folders that `foldersOf` puts their ends in.
 * @param {Import[]} imports
 * @param {(each: Import) => string[]} foldersOf
 */
function inCycles(imports, foldersOf) {
  /** @type {Map<string, Set<string>>} */
  const uses = new Map();
  for (const [from, to] of imports.map(foldersOf)) uses.set(from, (uses.get(from) ?? new Set()).add(to));
  return imports.filter((each) => {
    const [from, to] = foldersOf(each);
    const reached = new Set([to]);
    for (const folder of reached) for (const next of uses.get(folder) ?? []) reached.add(next);
    return from !== to && reached.has(from);
  });
}

/**
 * The two branches at which the paths part, so that a folder stands for all below it.
 * @param {Import} each
 */
function branchesOf({ from, to }) {
  const [a, b] = [posix.dirname(from).split('/'), posix.dirname(to).split('/')];
  const shared = a.findIndex((name, depth) => name !== b[depth]);
  return [a, b].map((names) => names.slice(0, (shared < 0 ? a.length : shared) + 1).join('/'));
}

/**
 * @param {Import[]} imports
 * @returns {string[]} A line for each import that breaks a rule.
 */
export function faultsOf(imports) {
  const allowed = imports.filter((each) => layerFault(each) === null);
  const cyclic = new Set([
    ...inCycles(allowed, ({ from, to }) => [posix.dirname(from), posix.dirname(to)]),
    ...inCycles(allowed, branchesOf),
  ]);
  const lines = imports.flatMap((each) => {
    const fault = cyclic.has(each) ? 'part of a cycle between folders' : layerFault(each);
    return fault ? [`${each.from} imports ${each.to}: ${fault}.`] : [];
  });
  return [...new Set(lines)];
}

if (process.argv[1] === import.meta.filename) {
  const faults = faultsOf(importsUnder(join(import.meta.dirname, '..')));
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
}
