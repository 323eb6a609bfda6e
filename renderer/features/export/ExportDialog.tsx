import './export.css';
import { plural } from '@manikin/shared/base/text';
import type { ExportResult } from '@manikin/shared/formats/exportProject';
import { OUTPUT_TYPES } from '@manikin/shared/formats/outputTypes';
import {
  ENGINES,
  type Engine,
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportSettings,
  FILE_FORMATS,
  isEngine,
  RATE_RANGE,
  settingsFor,
} from '@manikin/shared/model/project/exportSettings';
import { type ReactNode, useMemo, useState } from 'react';
import type { DialogProps } from '../../editor/dialogs.ts';
import { useProject } from '../../editor/document.ts';
import { host } from '../../editor/host/host.ts';
import { JobDialog } from '../../editor/jobs/JobDialog.tsx';
import { useJob } from '../../editor/jobs/useJob.ts';
import { type Option, Segmented, Select, Toggle } from '../../ui/Choice.tsx';
import { formatSize } from '../../ui/formatSize.ts';
import { Field } from '../../ui/Layout.tsx';
import { NumberField } from '../../ui/NumberField.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { writeExport } from './destination.ts';
import { baseNameOf, exportInWorker } from './exportInWorker.ts';
import { RepeatedFormats } from './RepeatedFormats.tsx';
import { SequenceTable } from './SequenceTable.tsx';

const FOR_OPTIONS: readonly Option<Engine | 'files'>[] = [
  ...ENGINES.map((value) => ({ value, label: OUTPUT_TYPES[value].label })),
  { value: 'files', label: 'Other', hint: 'Plain files, in a format that you choose' },
];

const FORMAT_OPTIONS: readonly Option<ExportFormat>[] = FILE_FORMATS.map((value) => ({
  value,
  label: OUTPUT_TYPES[value].label,
}));

type Travel = 'keyed' | 'rootMotion' | 'inPlace';

const TRAVELS: readonly Option<Travel>[] = [
  { value: 'keyed', label: 'As keyed', hint: "The body's keys as they are, without the speed or the path" },
  { value: 'rootMotion', label: 'Root motion', hint: 'All travel and turning go on the root, for the engine to take' },
  {
    value: 'inPlace',
    label: 'In place',
    hint: 'All travel and turning are removed, for a game that moves the character itself',
  },
];

function travelOf({ rootMotion, inPlace }: ExportSettings): Travel {
  if (rootMotion) return 'rootMotion';
  return inPlace ? 'inPlace' : 'keyed';
}

function withTravel(travel: Travel): Partial<ExportSettings> {
  const rootMotion = travel === 'rootMotion';
  return { rootMotion, inPlace: travel === 'inPlace', ...(rootMotion && { additive: 'none' }) };
}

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
  const [format, setFormat] = useState(project.exports.at(-1)?.format ?? 'glb');
  const [drafts, setDrafts] = useState(() => EXPORT_FORMATS.map((each) => settingsFor(project.exports, each)));
  const settings = settingsFor(drafts, format);
  const job = useJob(useMemo(() => exportInWorker(project, settings), [project, settings]));
  const change = (fields: Partial<ExportSettings>): void =>
    setDrafts((before) => before.map((each) => (each.format === format ? { ...each, ...fields } : each)));
  const { rate } = settings;
  const rates: Option<boolean>[] = [
    {
      value: true,
      label: 'Automatic',
      hint:
        format === 'bvh'
          ? `A capture's own rate, and otherwise the project's ${project.frameRate} frames a second`
          : 'The lowest rate from 30 Hz up that lands on the frames and stays within 5 mm',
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
        <Field label="For:">
          <Segmented<Engine | 'files'>
            label="For"
            value={isEngine(format) ? format : 'files'}
            options={FOR_OPTIONS}
            onChange={(chosen) => setFormat(chosen === 'files' ? 'glb' : chosen)}
          />
        </Field>
        {!isEngine(format) && (
          <Field label="Format">
            <Segmented label="Format" value={format} options={FORMAT_OPTIONS} onChange={setFormat} />
          </Field>
        )}
        <Field label="">
          <span className="muted">{OUTPUT_TYPES[format].purpose}</span>
        </Field>
        {/* A BVH is named after its sequence, so only a browser's zip has a use for the name. */}
        {(format !== 'bvh' || host.kind === 'browser') && (
          <Field label="Name">
            <TextField
              label="Name"
              value={baseNameOf(project, settings)}
              onCommit={(name) => change({ baseName: name.trim() || undefined })}
            />
          </Field>
        )}
        {OUTPUT_TYPES[format].hasRate && (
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
              min={RATE_RANGE.min}
              max={RATE_RANGE.max}
              disabled={rate === null}
              onChange={(value) => change({ rate: value })}
            />
          </Field>
        )}
        <Field label="Travel">
          <Segmented
            label="Travel"
            value={travelOf(settings)}
            options={TRAVELS.filter(({ value }) => value !== 'keyed' || !isEngine(format))}
            onChange={(travel) => change(withTravel(travel))}
          />
        </Field>
        {OUTPUT_TYPES[format].holds === 'character' && project.sequences.some(({ props }) => props.length > 0) && (
          <Field label="Props">
            <Toggle
              label="Include props"
              checked={!settings.withoutProps}
              onChange={(included) => change({ withoutProps: !included })}
            />
          </Field>
        )}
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
        <RepeatedFormats exports={project.exports} />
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
