/** Keeps views fresh for somebody who has no line: a visitor, or a banned player. */
import { Refusal } from '../api/http';
import { LineSocket } from '../line/socket';
import type { View } from '../line/view.svelte';

const views = new Set<View>();
let socket: LineSocket | undefined;
// It is sent unasked, and so may come before its view does.
let bulletin: unknown;

const named = (name: string | null) => [...views].filter((view) => view.name === name);

/** The bulletin comes unasked. */
function ask(type: 'watch' | 'unwatch', { name }: View): void {
  if (name !== 'bulletin') socket?.send({ type, view: name, id: null, ask: 0 });
}

/** For the bulletin or the lobby's counts, which share one socket. Gives the way to stop. */
export function visit(view: View): () => void {
  views.add(view);
  ask('watch', view);
  socket ??= new LineSocket(null, {
    query: () => '',
    opened: () => views.forEach((one) => ask('watch', one)),
    frame(frame) {
      if (frame.type === 'bulletin') bulletin = frame.value;
      if ('value' in frame) named(frame.type).forEach((one) => one.show(frame.value));
      if (frame.type === 'refusal')
        named(frame.view).forEach((one) => one.fail(new Refusal(frame)));
    },
    lost: (isRefused) => void (isRefused && views.forEach((one) => void one.fetch())),
  });
  if (view.name === 'bulletin' && bulletin) view.show(bulletin);
  return () => {
    views.delete(view);
    if (!named(view.name).length) ask('unwatch', view);
    if (views.size) return;
    socket?.close();
    socket = bulletin = undefined;
  };
}
