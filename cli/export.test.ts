import { expect, test } from 'vitest';
import { workspace } from './testing/workspace.ts';

test('export writes a folder for an engine, and keeps what the user changed there', () => {
  const space = workspace();
  expect(space.run('gait -o walk.fbx --root-motion').status).toBe(0);
  const first = space.run('export walk.fbx --for Godot -o game');
  expect([first.status, first.stdout]).toEqual([0, expect.stringMatching(/Walk +\d+\.\d\d mm/)]);
  expect(space.list('game').sort()).toEqual(['walk.gd', 'walk.glb', 'walk.glb.import', 'walk.tscn', 'walk_tree.gd']);
  space.write('game/walk.gd', 'mine');
  expect(space.run('export walk.fbx --for godot --in-place -o game').stdout).toContain('Kept game/walk.gd');
  expect(space.text('game/walk.gd')).toBe('mine');
  expect(space.text('game/walk.tscn')).toContain('"root_motion":false');
  expect(space.run('export walk.fbx --for maya -o game').status).toBe(2);
  expect(space.run('export walk.fbx -o game').status).toBe(2);
});
