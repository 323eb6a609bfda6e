import type { ReactNode } from 'react';
import { useChecks, useGraphProblems } from './listed.ts';
import './problems.css';

export default function ProblemCount(): ReactNode {
  const count = (useChecks()?.problems.length ?? 0) + useGraphProblems().length;
  return count > 0 && <span className="problem-count numeric">{count > 99 ? '99+' : count}</span>;
}
