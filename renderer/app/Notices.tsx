import { CircleAlert, CircleCheck, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissNotice, useNotices } from '../editor/notices.ts';
import { Button } from '../ui/Button.tsx';

const ICONS = { info: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices" aria-live="polite">
      {notices.map(({ id, level, text }) => {
        const Icon = ICONS[level];
        return (
          <div key={id} className={`notice ${level}`} role={level === 'info' ? 'status' : 'alert'}>
            <Icon aria-hidden />
            <p className="grow selectable">{text}</p>
            <Button variant="quiet" className="icon" icon={X} aria-label="Dismiss" onClick={() => dismissNotice(id)} />
          </div>
        );
      })}
    </div>
  );
}
