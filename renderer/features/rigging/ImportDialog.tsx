import { rounded } from '@manikin/shared/base/math/scalar';
import { formatCount, plural } from '@manikin/shared/base/text';
import { editSequence } from '@manikin/shared/edit/project';
import { standingHeight } from '@manikin/shared/evaluate/boneShapes';
import type { BvhOptions } from '@manikin/shared/formats/bvh/import';
import { defaultRootMotion } from '@manikin/shared/formats/export/rootMotion';
import { findSequence } from '@manikin/shared/model/project/project';
import { lacksTextures } from '@manikin/shared/model/rig/model';
import { loops, type Sequence } from '@manikin/shared/model/sequence/sequence';
import { intervalDurations } from '@manikin/shared/model/sequence/time';
import type { ImportError } from '@manikin/shared/tools/rigging/importTakes';
import type { LengthUnit } from '@manikin/shared/tools/rigging/place';
import { type ReactNode, useEffect } from 'react';
import { CommandButton } from '../../editor/commands/CommandButton.tsx';
import { runCommand } from '../../editor/commands/table.ts';
import type { DialogProps } from '../../editor/dialogs.ts';
import { edit, useProject } from '../../editor/document.ts';
import { frameAllOf } from '../../editor/frameSequence.ts';
import { notifyFailure } from '../../editor/notices.ts';
import { Button } from '../../ui/Button.tsx';
import { type Option, Segmented, Select } from '../../ui/Choice.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Layout.tsx';
import { boneOptions } from './common/boneOptions.ts';
import { rigSummary } from './common/rigSummary.ts';
import { type ImportReport, reimport, useImportReports } from './importFiles.ts';

const UNIT_NAMES: Readonly<Record<LengthUnit, string>> = {
  mm: 'Millimetres',
  cm: 'Centimetres',
  in: 'Inches',
  cmu: 'CMU units (56.4 mm)',
  dm: 'Decimetres',
  ft: 'Feet',
  m: 'Metres',
};
const UNITS = Object.entries(UNIT_NAMES).map(([value, label]) => ({ value: value as LengthUnit, label }));
const UP_AXES: readonly Option<BvhOptions['up']>[] = [
  { value: 'x', label: 'X' },
  { value: 'y', label: 'Y' },
  { value: 'z', label: 'Z' },
];

const AUTOMATIC: Option<number> = { value: -1, label: 'Automatic' };

function frameRate(sequence: Sequence): string {
  if (sequence.frameCount === 1) return '';
  return sequence.frameDurations ? ', uneven' : ` at ${rounded(1000 / intervalDurations(sequence)[0], 2)}/s`;
}

function ClipRow({ id, error }: { readonly id: string; readonly error: ImportError }): ReactNode {
  const sequence = findSequence(useProject(), id);
  if (!sequence) return null;
  const { rig, name } = sequence;
  const choose = (bone: number): boolean =>
    edit('Choose the root-motion source', (project) =>
      editSequence(project, id, (each) => ({
        ...each,
        rootMotion: bone === AUTOMATIC.value ? null : defaultRootMotion(rig, bone),
      })),
    );
  return (
    <tr>
      <th scope="row" className="truncate" title={name}>
        {name}
      </th>
      <td className="truncate">
        {formatCount(sequence.frameCount)}
        {frameRate(sequence)}
        {loops(sequence) && ', loop'}
      </td>
      <td className="numeric" title={`${(100 * error.share).toFixed(3)}% of the model’s size`}>
        {error.millimetres.toFixed(1)} mm
      </td>
      <td>
        <Select
          label={`Root motion of ${name}`}
          value={sequence.rootMotion?.bone ?? AUTOMATIC.value}
          options={[AUTOMATIC, ...boneOptions(rig)]}
          onChange={choose}
        />
      </td>
    </tr>
  );
}

function FileReport({ report }: { readonly report: ImportReport }): ReactNode {
  const { rig, files, sequences, errors, warnings, options } = report;
  const [file] = files;
  const stillLacksTextures = useProject().rigs.some((each) => each.id === rig.id && lacksTextures(each));
  const wereFound = lacksTextures(rig) && !stillLacksTextures;
  const shownWarnings = warnings.filter((warning) => !(wereFound && warning.startsWith('The texture ')));
  const change = (changed: BvhOptions): Promise<void> =>
    reimport(report, { ...options, ...changed }).catch(notifyFailure);
  return (
    <section className="stack rigging-group" aria-label={file.name}>
      <p className="selectable">
        <strong>{file.name}</strong>
        {files.length > 1 && ` and ${plural(files.length - 1, 'other file')}`}{' '}
        <span className="muted">{rigSummary(rig)}</span>
      </p>
      {options && (
        <>
          <Field label="Units">
            <Select label="Units" value={options.units} options={UNITS} onChange={(units) => change({ units })} />
            <span className="muted numeric">{standingHeight(rig).toFixed(2)} m tall</span>
          </Field>
          <Field label="Up axis">
            <Segmented label="Up axis" value={options.up} options={UP_AXES} onChange={(up) => change({ up })} />
          </Field>
        </>
      )}
      {shownWarnings.map((warning) => (
        <p key={warning} className="rigging-warning selectable">
          {warning}
        </p>
      ))}
      {stillLacksTextures && (
        <div className="row">
          <CommandButton id="character.findTextures" label="Find textures…" />
        </div>
      )}
      <table className="rigging-table">
        <thead>
          <tr>
            <th scope="col">Clip</th>
            <th scope="col">Frames</th>
            <th scope="col" className="numeric" style={{ width: 62 }}>
              Error
            </th>
            <th scope="col">Root motion from</th>
          </tr>
        </thead>
        <tbody>
          {sequences.map(({ id }, index) => (
            <ClipRow key={id} id={id} error={errors[index]} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** What came in, and the choices that a file leaves open. Each choice takes effect at once. */
export default function ImportDialog({ onClose }: DialogProps): ReactNode {
  const reports = useImportReports((state) => state.reports);
  const [shown] = reports[0]?.sequences ?? [];
  useEffect(() => {
    // After the viewport has framed the new figure by its bones. A model is framed once its meshes are there.
    const request = requestAnimationFrame(() => shown?.rig.look.kind === 'bones' && frameAllOf(shown));
    return () => cancelAnimationFrame(request);
  }, [shown]);
  const close = (): void => {
    onClose();
    useImportReports.setState({ reports: [] });
  };
  const setUp = (): void => {
    close();
    runCommand('rigging.setup');
  };
  return (
    <Dialog
      beside
      title="Imported"
      width={460}
      onClose={close}
      actions={
        <>
          <Button onClick={setUp}>Check the rig…</Button>
          <Button variant="primary" autoFocus onClick={close}>
            Done
          </Button>
        </>
      }
    >
      {reports.map((report) => (
        <FileReport key={report.files[0].handle} report={report} />
      ))}
      <p className="muted">Error: the farthest that a joint strays from the file, between frames too.</p>
    </Dialog>
  );
}
