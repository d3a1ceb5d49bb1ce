import { readNotices } from '../api/inbox';
import type { Notice, NoticePage } from '../api/schema';
import { line } from '../line/line';

/** They go from this device at once, and from the others when the server has heard. */
export function markRead(notices: Notice[]): void {
  const notice_ids = notices.map((one) => one.notice_id);
  if (!notice_ids.length) return;
  const inbox = line.view('inbox');
  const page = inbox.value as NoticePage | undefined;
  if (page) {
    const left = page.notices.filter((one) => !notice_ids.includes(one.notice_id));
    inbox.show({ ...page, notices: left, unread: page.unread - page.notices.length + left.length });
  }
  // If it is lost, the notices are shown again.
  if (!line.send({ type: 'read', notice_ids })) readNotices({ notice_ids }).catch(() => {});
}
