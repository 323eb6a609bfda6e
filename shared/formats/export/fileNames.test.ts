import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createFileNamer, safeFileStem } from './fileNames.ts';

describe('file names', () => {
  it.each([
    ['Walk 2.5', 'Walk 2.5'],
    ['歩く', '歩く'],
    ['../../etc/passwd', '___.._etc_passwd'],
    ['C:\\run', 'C__run'],
    ['<b>"hi"</b>', '_b__hi___b_'],
    ['..', '__'],
    ['.hidden', '_hidden'],
    [' idle. ', 'idle'],
    ['', 'untitled'],
    ['con', '_con'],
    ['LPT1.old', '_LPT1.old'],
    ['console', 'console'],
    ['a\u202egpj\n\ud800', 'a_gpj__'],
  ])('turn %j into %j', (name, stem) => {
    expect(safeFileStem(name)).toBe(stem);
  });

  it('differ where a file system would take two for one', () => {
    const nameFile = createFileNamer();
    const names = ['a/b', 'A:B', 'a_b 2', 'é', 'e\u0301', 'Straße', 'STRASSE', 'x', 'x\u200d'];
    expect(names.map((name) => nameFile(name, '.clip').slice(0, -5))).toEqual([
      'a_b',
      'A_B 2',
      'a_b 2 2',
      'é',
      'é 2',
      'Straße',
      'STRASSE 2',
      'x',
      'x\u200d 2',
    ]);
    expect(nameFile('x', '.bvh')).toBe('x.bvh');
  });

  it('are short, plain and whole for any text', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), (name) => {
        const stem = safeFileStem(name);
        expect(Buffer.byteLength(stem)).toBeLessThan(200);
        expect(Buffer.from(stem).toString()).toBe(stem);
        expect(stem).toMatch(/^[^./\\][^/\\]*$/);
      }),
    );
  });
});
