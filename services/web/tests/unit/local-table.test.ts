import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { advise, type Lesson } from '../../src/learn/advice';
import { FIRST_HAND } from '../../src/learn/first-hand';
import { LocalLink } from '../../src/offline/local-link';
import type { SavedMatch } from '../../src/offline/saved-match';
import { Stage } from '../../src/table/stage.svelte';
import { viewIn } from '../../src/table/state';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function sitAt(saved: SavedMatch, keep: (saved: SavedMatch) => void = () => {}) {
  const stage = new Stage(
    new LocalLink(saved, keep, () => 1),
    () => 1,
    () => {},
  );
  stage.start();
  await vi.runAllTimersAsync();
  return stage;
}

async function takeAdvice(stage: Stage, turns: number): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  while (lessons.length < turns) {
    const { card, lesson } = advise(viewIn(stage.state!)!);
    lessons.push(lesson);
    stage.play(card);
    await vi.runAllTimersAsync();
  }
  return lessons;
}

test('the guided hand teaches a match, a pişti and a jack in its first four cards', async () => {
  expect(await takeAdvice(await sitAt(FIRST_HAND), 4)).toEqual([
    'match',
    'pisti',
    'saveJack',
    'jack',
  ]);
});

test('a saved match resumes exactly where it stood', async () => {
  let saved: SavedMatch = { ...FIRST_HAND, setup: { players: 4, rules: 'cafe', target: 151 } };
  const stage = await sitAt(saved, (latest) => (saved = latest));
  await takeAdvice(stage, 7);
  const resumed = await sitAt(JSON.parse(JSON.stringify(saved)));
  expect({ ...resumed.state, seq: 0 }).toEqual({ ...stage.state, seq: 0 });
});

test('a card that is not held is refused', async () => {
  const stage = await sitAt(FIRST_HAND);
  await expect(stage.link.play!(stage.state!.face_up!, 0)).rejects.toThrow('card_not_held');
});
