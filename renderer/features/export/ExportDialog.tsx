import { plural } from '@manikin/shared/base/text';
import { DEFAULT_EXPORT_SETTINGS, type ExportSettings, RATE_RANGE } from '@manikin/shared/formats/export/settings';
import type { ExportResult } from '@manikin/shared/formats/exportProject';
import { type ReactNode, useMemo, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { useProject } from '../../editor/document.ts';
import { type Option, Segmented, Select, Toggle } from '../../ui/Choice.tsx';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { writeExport } from './destination.ts';
import { baseNameOf, exportInWorker } from './exportInWorker.ts';
import { formatSize } from './formatSize.ts';
import { JobDialog } from './JobDialog.tsx';
import { SequenceTable } from './SequenceTable.tsx';
import { useJob } from './useJob.ts';

type Format = ExportSettings['format'];

const FORMATS: readonly Option<Format>[] = [
  { value: 'glb', label: 'GLB' },
  { value: 'clip', label: 'Built clips' },
  { value: 'bvh', label: 'BVH' },
];

const PURPOSES: Readonly<Record<Format, string>> = {
  glb: 'The skinned figure with every sequence, for Godot, Unity, three.js and Blender.',
  clip: "A skeleton, a clip for each sequence and the graph, for Manikin's runtime.",
  bvh: 'A file for each sequence, with no mesh, for motion-capture tools.',
};

const BASES: readonly Option<ExportSettings['additive']>[] = [
  { value: 'none', label: 'Not additive' },
  { value: 'rest', label: 'The rest pose' },
  { value: 'first', label: 'The first frame' },
];

/** In samples a second. */
const FIRST_FIXED_RATE = 60;

function summary({ files, reports }: ExportResult): string {
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const worst = reports.reduce((most, { worstError }) => Math.max(most, worstError), 0);
  const what = files.length === 1 ? files[0].name : plural(files.length, 'file');
  return `${what}, ${formatSize(size)}, worst error ${worst.toFixed(2)} mm`;
}

export default function ExportDialog({ onClose }: DialogProps): ReactNode {
  const project = useProject();
  const [settings, setSettings] = useState(project.exportSettings ?? DEFAULT_EXPORT_SETTINGS);
  const job = useJob(useMemo(() => exportInWorker(project, settings), [project, settings]));
  const change = (fields: Partial<ExportSettings>): void => setSettings((before) => ({ ...before, ...fields }));
  const { format, rate } = settings;
  const rates: Option<boolean>[] = [
    format === 'bvh'
      ? { value: true, label: 'Its frames', hint: "A row for each of a sequence's frames" }
      : {
          value: true,
          label: 'Automatic',
          hint: 'The lowest rate from 30 Hz up that lands on the frames and stays within 5 mm',
        },
    { value: false, label: 'Fixed' },
  ];

  return (
    <JobDialog
      title="Export"
      width={600}
      job={job}
      summary={summary}
      write={(result) => writeExport(result, settings, 'ask')}
      onClose={onClose}
    >
      <div className="stack export-form">
        <Field label="Format">
          <Segmented label="Format" value={format} options={FORMATS} onChange={(value) => change({ format: value })} />
        </Field>
        <Field label="">
          <span className="muted">{PURPOSES[format]}</span>
        </Field>
        {format !== 'bvh' && (
          <Field label="Name">
            <TextField
              label="Name"
              value={baseNameOf(project, settings)}
              onCommit={(name) => change({ baseName: name.trim() || undefined })}
            />
          </Field>
        )}
        {format !== 'glb' && (
          <Field label="Rate">
            <Segmented
              label="Rate"
              value={rate === null}
              options={rates}
              onChange={(isOwn) => change({ rate: isOwn ? null : FIRST_FIXED_RATE })}
            />
            <NumberField
              label="Samples a second"
              unit="Hz"
              value={rate ?? FIRST_FIXED_RATE}
              decimals={2}
              multipleOf={1}
              min={RATE_RANGE.least}
              max={RATE_RANGE.most}
              disabled={rate === null}
              onChange={(value) => change({ rate: value })}
            />
          </Field>
        )}
        <Field label="Root motion">
          <Toggle
            label="Travel at each sequence's speed"
            checked={settings.rootMotion}
            onChange={(rootMotion) => change(rootMotion ? { rootMotion, additive: 'none' } : { rootMotion })}
          />
        </Field>
        {format === 'clip' && (
          <>
            <Field label="Compression">
              <Toggle
                label="Compress, to within 1 mm"
                checked={settings.compress}
                onChange={(compress) => change({ compress })}
              />
            </Field>
            <Field label="Additive basis">
              <Select
                label="Additive basis"
                value={settings.additive}
                options={BASES}
                disabled={settings.rootMotion}
                onChange={(additive) => change({ additive })}
              />
              {settings.rootMotion && <span className="muted">Not with root motion</span>}
            </Field>
          </>
        )}
        <SequenceTable
          sequences={project.sequences}
          chosen={settings.sequences}
          reports={job.status === 'done' ? job.result.reports : []}
          onChoose={(sequences) => change({ sequences })}
        />
      </div>
    </JobDialog>
  );
}
