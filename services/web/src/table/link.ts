import type { Frame } from '../api/frames';
import type { Card } from '../rules/cards';

export interface TableListener {
  frame(frame: Frame): void;
  /** The table's own time, which deadlines are measured in. */
  time(nowMs: number): void;
  connected(is: boolean): void;
  /** The link has ended for good. */
  refused(error: unknown): void;
}

/** Where a table's frames come from. An onlooker has no more than this. */
export interface TableFeed {
  open(listener: TableListener): void;
  close(): void;
}

/** A seat at a table, on the server or on this device. Both send the same frames. */
export interface TableLink extends TableFeed {
  /** Settles when the table has accepted or refused the card. */
  play(card: Card, seq: number): Promise<void>;
  leave(): Promise<void>;
  /** Only on the server, where an unfinished practice holds the player's seat. */
  endPractice?(): Promise<void>;
  /** Only where there is a clock: the player is touching their cards. */
  handling?(): void;
  /** Only where nobody else is waiting: the next hand is dealt when the player is ready. */
  dealNext?(): void;
}
