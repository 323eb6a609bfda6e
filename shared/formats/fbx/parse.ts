import { type FBXObjectMap, getChildren, resolveConnections } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import {
  extractPropertyTemplates,
  type FBXPropertyTemplateMap,
} from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { parseAsciiFBX } from '@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js';
import { parseBinaryFBX } from '@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js';
import {
  cleanFBXName,
  type FBXDocument,
  type FBXNode,
  findChildByName,
  findDocumentNode,
  getNodeArray,
} from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import { fileError, InputError, messageOf } from '../../base/errors.ts';
import { withArraysInflated } from './inflate.ts';
import { lineAt, measureBinary, measureText } from './measure.ts';

// Babylon's parser reads the records, and its extractors read curves and materials. Its `interpretFBX` is not used: it never
// returns from a cycle of parents, and sizes arrays by indices that it has not checked.

const BINARY_MAGIC = 'Kaydara FBX Binary';
const OLDEST_VERSION = 6000;

export interface FbxFile {
  readonly name: string;
  readonly document: FBXDocument;
  readonly objects: FBXObjectMap;
  readonly templates: FBXPropertyTemplateMap;
  /** What was left out or changed, a sentence each. */
  readonly warnings: Set<string>;
}

export interface FbxObject {
  readonly id: number;
  readonly node: FBXNode;
}

function parseText(bytes: Uint8Array, fileName: string): FBXDocument {
  // The parser takes a backslash for an escape, which FBX does not have. Windows paths are full of them.
  const text = new TextDecoder().decode(bytes).replaceAll('\\', '\\\\').replace(/\r\n?/g, '\n');
  if (!/^\s*(FBXHeaderExtension|Objects)\s*:/m.test(text.slice(0, 100_000))) {
    throw fileError(fileName, null, 'is neither a binary nor a text FBX file.');
  }
  measureText(text, fileName);
  try {
    return parseAsciiFBX(text);
  } catch (error) {
    const at = Number(/ at pos(?:ition)? (\d+)$/.exec(messageOf(error))?.[1]);
    if (Number.isNaN(at)) throw fileError(fileName, null, `the file is cut short or damaged (${messageOf(error)}).`);
    throw fileError(fileName, lineAt(text, at), 'the file is damaged: this is not FBX text.');
  }
}

function parseBinary(bytes: Uint8Array, fileName: string): FBXDocument {
  return parseBinaryFBX(withArraysInflated(bytes, measureBinary(bytes, fileName), fileName));
}

/** Runs the parser's code, whose own errors name no file. */
export function asDamage<Result>(fileName: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw fileError(fileName, null, `the file is damaged (${messageOf(error)}).`);
  }
}

/** @throws InputError for a file that is not FBX, is damaged or is past a limit. */
export function parseFbx(bytes: Uint8Array, name: string): FbxFile {
  return asDamage(name, () => {
    const isBinary = new TextDecoder().decode(bytes.subarray(0, BINARY_MAGIC.length)) === BINARY_MAGIC;
    const document = isBinary ? parseBinary(bytes, name) : parseText(bytes, name);
    if (document.version < OLDEST_VERSION) {
      throw fileError(name, null, `is FBX ${document.version}. Manikin reads 6100 and later: export it again.`);
    }
    const missing = ['Objects', 'Connections'].find((section) => !findDocumentNode(document, section));
    if (missing) throw fileError(name, null, `the file is cut short or damaged: it has no ${missing} section.`);
    const [objects, templates] = [resolveConnections(document), extractPropertyTemplates(document)];
    return { name, document, objects, templates, warnings: new Set() };
  });
}

export function textOf(node: FBXNode | undefined, index = 0): string {
  const value = node?.properties[index]?.value;
  return typeof value === 'string' ? value : '';
}

export function nameOf(object: FBXNode): string {
  return cleanFBXName(textOf(object, 1));
}

/** Such as "LimbNode" for a Model, or "Cluster" for a Deformer. */
export function kindOf(object: FBXNode): string {
  return textOf(object, 2);
}

/** The numbers in one of an object's records. None if it has no such record. */
export function numbersOf(object: FBXNode | undefined, record: string): ArrayLike<number> & Iterable<number> {
  return getNodeArray(object && findChildByName(object, record)) ?? [];
}

/** The objects of one class, and if given of one kind, that are connected to another. */
export function attached(file: FbxFile, id: number, className: string, kind?: string): FbxObject[] {
  return getChildren(file.objects, id, className).filter(({ node }) => kind === undefined || kindOf(node) === kind);
}

export function objectsOf({ objects }: FbxFile, className: string): FbxObject[] {
  return [...objects.objects].filter(([, node]) => node.name === className).map(([id, node]) => ({ id, node }));
}

/** An error at an object: 'hero.fbx, Model "Hips": …'. */
export function faultAt(file: FbxFile, object: FBXNode, cause: string): InputError {
  return fileError(file.name, `${object.name} ${JSON.stringify(nameOf(object).slice(0, 80))}`, cause);
}
