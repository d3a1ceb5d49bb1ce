/** What a table has just said and stamped: its latest lines, the caption and a pişti's flourish. */
import type { Cue } from './stage.svelte';

const FLOURISH_MS = 1600;
// Enough to follow a round, and too few to count cards by.
const LINES_KEPT = 9;

export class Announcer {
  lines = $state.raw<{ id: number; text: string; cue: Cue }[]>([]);
  caption = $state('');
  flourish = $state.raw<{ points: number }>();

  /** Make it while a component is set up. */
  constructor() {
    $effect(() => {
      if (!this.flourish) return;
      const timer = setTimeout(() => (this.flourish = undefined), FLOURISH_MS);
      return () => clearTimeout(timer);
    });
  }

  announce(cue: Cue, text: string): void {
    const id = (this.lines.at(-1)?.id ?? 0) + 1;
    if (text) this.lines = [...this.lines.slice(1 - LINES_KEPT), { id, text, cue }];
    if (cue.kind === 'taken' || cue.kind === 'laid' || cue.kind === 'hand')
      this.caption = cue.kind === 'taken' ? text : '';
    if (cue.kind === 'taken' && cue.pisti) this.flourish = { points: cue.pisti };
  }
}
