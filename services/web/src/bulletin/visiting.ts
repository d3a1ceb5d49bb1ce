/** Keeps the bulletin fresh for somebody who has no line: a visitor, or a banned player. */
import { LineSocket } from '../line/socket';
import type { View } from '../line/view.svelte';

/** Gives the way to stop. */
export function visit(view: View): () => void {
  const socket = new LineSocket(null, {
    query: () => '',
    opened: () => {},
    frame: (frame) => void (frame.type === 'bulletin' && view.show(frame.value)),
    lost: (isRefused) => void (isRefused && view.fetch()),
  });
  return () => socket.close();
}
