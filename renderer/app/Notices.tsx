import { CircleAlert, CircleCheck, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDialogs } from '../editor/dialogs.ts';
import { dismissNotice, type Notice, useNotices } from '../editor/notices.ts';
import { Button } from '../ui/Button.tsx';

const ICONS = { info: CircleCheck, warning: TriangleAlert, error: CircleAlert };

function NoticeCard({ id, level, text }: Notice): ReactNode {
  const Icon = ICONS[level];
  return (
    <div className={`notice ${level}`} role={level === 'info' ? 'status' : 'alert'}>
      <Icon aria-hidden />
      <p className="grow selectable">{text}</p>
      <Button variant="quiet" className="icon" icon={X} aria-label="Dismiss" onClick={() => dismissNotice(id)} />
    </div>
  );
}

/** In the viewport's corner, under any dialog. */
export function Notices(): ReactNode {
  const open = useDialogs((state) => state.open);
  const notices = useNotices((state) => state.notices).filter(({ dialog }) => !open.some(({ id }) => id === dialog));
  return (
    <div className="notices" aria-live="polite">
      {notices.map((notice) => (
        <NoticeCard key={notice.id} {...notice} />
      ))}
    </div>
  );
}

/** Those raised while a dialog was on top. They take room of their own in it, and cover nothing. */
export function DialogNotices({ id }: { readonly id: number }): ReactNode {
  return useNotices((state) => state.notices)
    .filter(({ dialog }) => dialog === id)
    .map((notice) => <NoticeCard key={notice.id} {...notice} />);
}
