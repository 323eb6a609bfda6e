import { forgetExport } from '@manikin/shared/edit/outsideHistory';
import { OUTPUT_TYPES } from '@manikin/shared/formats/outputTypes';
import type { ExportSettings } from '@manikin/shared/model/project/exportSettings';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { editOutsideHistory } from '../../editor/document.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Layout.tsx';

/** The formats that Export again writes, each with a way to drop it. */
export function RepeatedFormats({ exports }: { readonly exports: readonly ExportSettings[] }): ReactNode {
  if (exports.length === 0) return null;
  return (
    <Field label="Export again">
      {exports.map(({ format }) => (
        <Button
          key={format}
          aria-label={`Stop repeating ${OUTPUT_TYPES[format].noun}`}
          title={`Stop repeating ${OUTPUT_TYPES[format].noun}`}
          onClick={() => editOutsideHistory((project) => forgetExport(project, format))}
        >
          {OUTPUT_TYPES[format].label}
          <X size={12} aria-hidden />
        </Button>
      ))}
    </Field>
  );
}
