// Godot's text resources: sections with a [header], and a property on each line.

import { InputError } from '../../base/errors.ts';
import { rounded } from '../../base/math/scalar.ts';

/** Starts the ids of the resources that an export owns. */
export const OWN_ID = 'manikin_';

/** Godot reads JSON's escapes. */
export function text(value: string): string {
  return JSON.stringify(value);
}

/** With a point, or Godot takes it for an integer. */
export function real(value: number): string {
  const near = rounded(value, 6) + 0;
  return Number.isInteger(near) ? near.toFixed(1) : String(near);
}

export function vector2(x: number, y: number): string {
  return `Vector2(${real(x)}, ${real(y)})`;
}

export type Properties = Readonly<Record<string, string | number | boolean | undefined>>;

export function section(header: string, properties: Properties = {}): string {
  const lines = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${/^[\w/]+$/.test(key) ? key : text(key)} = ${value}\n`);
  return `[${header}]\n${lines.join('')}\n`;
}

/** Collects a scene's own resources, each before those that use it. */
export class Resources {
  readonly sections: string[] = [];

  /** Gives the reference to it. */
  add(type: string, properties: Properties, id: string | number = this.sections.length): string {
    this.sections.push(section(`sub_resource type="${type}" id="${OWN_ID}${id}"`, properties));
    return `SubResource("${OWN_ID}${id}")`;
  }
}

function sectionsOf(scene: string): string[] {
  return scene
    .replaceAll('\r\n', '\n')
    .split(/^(?=\[(?:gd_scene|ext_resource|sub_resource|node|connection|editable)\b)/m);
}

/** An earlier scene with the resources of a new one. Its ids, nodes and the user's own resources stay. */
export function mergeScene(earlier: string, fresh: string, fileName: string): string {
  const isOwn = (each: string): boolean => new RegExp(`^\\[sub_resource .*id="${OWN_ID}`).test(each);
  const kept = sectionsOf(earlier);
  const first = kept.findIndex(isOwn);
  if (first < 0) throw new InputError(`${fileName} is a scene of your own. Export under another name, or elsewhere.`);
  return [
    ...kept.slice(0, first),
    ...sectionsOf(fresh).filter(isOwn),
    ...kept.slice(first).filter((each) => !isOwn(each)),
  ].join('');
}
