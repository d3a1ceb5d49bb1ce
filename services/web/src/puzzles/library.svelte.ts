/** The books on this device: one for each account, and one for the device's own practice. */
import { session } from '../account/session.svelte';
import { load, save, watch } from '../app/storage';
import { EMPTY_BOOK, withAnswer, withMatch, type Book, type KeptPuzzle } from './book';
import type { Puzzle } from './puzzle';

export const DEVICE = 'device';
const KEY = 'puzzles';

interface Stored {
  books: Record<string, Book>;
  /** Whose the token was when last asked, since with no network the server cannot say. */
  last: { account: string; token_end: string } | null;
}

const stored = () => load<Stored>(KEY) ?? { books: {}, last: null };
const tokenEnd = () => session.token?.slice(-8);

class Library {
  #stored = $state.raw(stored());

  get account(): string | null {
    const { last } = this.#stored;
    return session.me?.account_id ?? (last && last.token_end === tokenEnd() ? last.account : null);
  }

  /** The books that whoever is at the device may open. */
  get books(): Book[] {
    return this.#owners.map((owner) => this.bookOf(owner));
  }

  get puzzles(): KeptPuzzle[] {
    return this.books.flatMap((book) => book.puzzles);
  }

  get #owners(): string[] {
    return this.account ? [this.account, DEVICE] : [DEVICE];
  }

  bookOf(owner: string): Book {
    return this.#stored.books[owner] ?? EMPTY_BOOK;
  }

  keep(owner: string, match: string, found: Puzzle[]): void {
    this.#changeBook(owner, (book) => withMatch(book, match, found, Date.now()));
  }

  answer(id: string, isRight: boolean): void {
    for (const owner of this.#owners)
      this.#changeBook(owner, (book) => withAnswer(book, id, isRight, Date.now()));
  }

  noteAccount(): void {
    const [account, token_end] = [session.me?.account_id, tokenEnd()];
    if (account && token_end && token_end !== this.#stored.last?.token_end)
      this.#change({ last: { account, token_end } });
  }

  erase(account: string): void {
    const others = Object.entries(stored().books).filter(([owner]) => owner !== account);
    this.#change({ books: Object.fromEntries(others), last: null });
  }

  reread = (): void => {
    this.#stored = stored();
  };

  #changeBook(owner: string, change: (book: Book) => Book): void {
    const { books } = stored();
    const book = change(books[owner] ?? EMPTY_BOOK);
    if (book !== EMPTY_BOOK) this.#change({ books: { ...books, [owner]: book } });
    this.noteAccount();
  }

  #change(part: Partial<Stored>): void {
    save(KEY, { ...stored(), ...part });
    this.reread();
  }
}

export const library = new Library();
watch(KEY, library.reread);
