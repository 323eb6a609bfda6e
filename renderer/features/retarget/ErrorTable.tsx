import type { WorstError } from '@manikin/shared/tools/retarget/errors';
import type { ReactNode } from 'react';

interface ErrorTableProps {
  readonly errors: readonly WorstError[];
  /** Adds a column for the sequence that each error is in. */
  readonly namesSequences: boolean;
}

export function ErrorTable({ errors, namesSequences }: ErrorTableProps): ReactNode {
  if (errors.every(({ degrees, millimetres }) => degrees < 0.05 && millimetres < 0.5)) {
    return <p className="muted">The motion carries over exactly.</p>;
  }
  return (
    <table className="retarget-errors">
      <thead>
        <tr>
          <th scope="col">Worst error</th>
          <th scope="col" className="numeric">
            Direction
          </th>
          <th scope="col" className="numeric">
            Reach
          </th>
          {namesSequences && <th scope="col">In</th>}
        </tr>
      </thead>
      <tbody>
        {errors.map(({ limb, degrees, millimetres, isLeftOut, sequence }) => (
          <tr key={`${limb} ${isLeftOut}`}>
            <th scope="row" className="truncate">
              {limb}
            </th>
            {isLeftOut ? (
              <td colSpan={namesSequences ? 3 : 2} className="retarget-warning">
                Left out: the target has none
              </td>
            ) : (
              <>
                <td className="numeric">{degrees.toFixed(1)}°</td>
                <td className="numeric">{millimetres.toFixed(0)} mm</td>
                {namesSequences && (
                  <td className="truncate muted" title={sequence}>
                    {sequence}
                  </td>
                )}
              </>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
