/** One player's puzzles, and when each is due. The device stores this shape, so only add to it. */
import type { Puzzle } from './puzzle';

export const DAYS_UNTIL_AGAIN = 3;
export const MOST_PUZZLES = 100;
const MOST_MATCHES = 200;

export interface KeptPuzzle extends Puzzle {
  id: string;
  due_ms: number;
  misses: number;
}

export interface Book {
  /** Oldest first. A solved puzzle leaves. */
  puzzles: KeptPuzzle[];
  /** The latest matches that have been searched, so that none gives its puzzles twice. */
  matches: string[];
  solved: number;
  answered_at_ms: number | null;
}

export const EMPTY_BOOK: Book = { puzzles: [], matches: [], solved: 0, answered_at_ms: null };

export function withMatch(book: Book, match: string, found: Puzzle[], nowMs: number): Book {
  if (book.matches.includes(match)) return book;
  const added = found.map((puzzle, at) => ({
    ...puzzle,
    id: `${match}/${at}`,
    due_ms: nowMs,
    misses: 0,
  }));
  const all = [...book.puzzles, ...added];
  // A missed puzzle was promised to come back, so the untried ones make room first.
  const spare = all.toSorted((a, b) => Math.sign(a.misses) - Math.sign(b.misses));
  const dropped = new Set(spare.slice(0, Math.max(0, all.length - MOST_PUZZLES)));
  return {
    ...book,
    puzzles: all.filter((puzzle) => !dropped.has(puzzle)),
    matches: [...book.matches, match].slice(-MOST_MATCHES),
  };
}

/** Only a puzzle that is due takes an answer, so a second tab cannot count it again. */
export function withAnswer(book: Book, id: string, isRight: boolean, nowMs: number): Book {
  const puzzle = book.puzzles.find((one) => one.id === id && one.due_ms <= nowMs);
  if (!puzzle) return book;
  const others = book.puzzles.filter((one) => one !== puzzle);
  const again = { ...puzzle, misses: puzzle.misses + 1, due_ms: returnsAt(nowMs) };
  return {
    ...book,
    puzzles: isRight ? others : [...others, again],
    solved: book.solved + Number(isRight),
    answered_at_ms: nowMs,
  };
}

/** The start of a day on the device's calendar, so that the hour of the miss does not matter. */
export function returnsAt(nowMs: number): number {
  const now = new Date(nowMs);
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + DAYS_UNTIL_AGAIN).getTime();
}

/** Those that were missed come first. */
export const dueOf = (puzzles: KeptPuzzle[], nowMs: number) =>
  puzzles
    .filter(({ due_ms }) => due_ms <= nowMs)
    .sort((a, b) => Math.sign(b.misses) - Math.sign(a.misses));
