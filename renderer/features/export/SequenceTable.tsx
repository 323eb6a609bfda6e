import { rounded } from '@manikin/shared/base/math/scalar';
import type { ExportReport } from '@manikin/shared/formats/export/report';
import { hasFigure, type Sequence } from '@manikin/shared/model/sequence/sequence';
import type { ReactNode } from 'react';
import { Toggle } from '../../ui/Choice.tsx';
import { formatSize } from '../../ui/formatSize.ts';

interface RowProps {
  readonly sequence: Sequence;
  readonly isChosen: boolean;
  readonly report: ExportReport | undefined;
  readonly onChange: (isChosen: boolean) => void;
}

function Row({ sequence, isChosen, report, onChange }: RowProps): ReactNode {
  const notes = hasFigure(sequence) ? (report?.notes ?? []) : ['Its channels move no figure.'];
  return (
    <tr>
      <td>
        <Toggle label={sequence.name} checked={isChosen} disabled={!hasFigure(sequence)} onChange={onChange} />
        {notes.length > 0 && <p className="export-note">{notes.join(' ')}</p>}
      </td>
      <td>{report && (report.rate === null ? 'Adaptive' : `${rounded(report.rate, 2)} Hz`)}</td>
      <td>{report && formatSize(report.size)}</td>
      <td>{report && `${report.worstError.toFixed(2)} mm`}</td>
    </tr>
  );
}

interface SequenceTableProps {
  readonly sequences: readonly Sequence[];
  /** Ids, or null for all, which takes in sequences added later too. */
  readonly chosen: readonly string[] | null;
  readonly reports: readonly ExportReport[];
  readonly onChoose: (chosen: readonly string[] | null) => void;
}

export function SequenceTable({ sequences, chosen, reports, onChoose }: SequenceTableProps): ReactNode {
  const possible = sequences.filter(hasFigure).map(({ id }) => id);
  const ids = new Set(chosen ?? possible);
  const reportsByName = new Map(reports.map((report) => [report.sequence, report]));
  const choose = (changed: string, isChosen: boolean): void => {
    const next = possible.filter((id) => (id === changed ? isChosen : ids.has(id)));
    onChoose(next.length === possible.length ? null : next);
  };
  return (
    <div className="export-table">
      <table className="numeric" aria-label="Sequences to export">
        <thead>
          <tr>
            <th>
              <Toggle
                label="All sequences"
                checked={possible.every((id) => ids.has(id))}
                onChange={(all) => onChoose(all ? null : [])}
              />
            </th>
            <th>Rate</th>
            <th>Size</th>
            <th>Worst error</th>
          </tr>
        </thead>
        <tbody>
          {sequences.map((sequence) => (
            <Row
              key={sequence.id}
              sequence={sequence}
              isChosen={ids.has(sequence.id)}
              report={reportsByName.get(sequence.name)}
              onChange={(isChosen) => choose(sequence.id, isChosen)}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
