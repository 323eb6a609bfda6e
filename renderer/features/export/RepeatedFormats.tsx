import { forgetExport } from '@manikin/shared/edit/outsideHistory';
import type { ExportSettings } from '@manikin/shared/model/project/exportSettings';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { editExports } from '../../editor/document.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Layout.tsx';
import { FORMATS } from './formats.ts';

/** The formats that Export again writes, each with a way to drop it. */
export function RepeatedFormats({ exports }: { readonly exports: readonly ExportSettings[] }): ReactNode {
  if (exports.length === 0) return null;
  return (
    <Field label="Export again">
      {exports.map(({ format }) => (
        <Button
          key={format}
          aria-label={`Stop repeating ${FORMATS[format].noun}`}
          title={`Stop repeating ${FORMATS[format].noun}`}
          onClick={() => editExports((project) => forgetExport(project, format))}
        >
          {FORMATS[format].label}
          <X size={12} aria-hidden />
        </Button>
      ))}
    </Field>
  );
}
