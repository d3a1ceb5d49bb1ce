/** What a table tells a seat, in the parts that the client handles apart. */
import type {
  ClockFrame,
  Frames,
  PresenceFrame,
  RenamedFrame,
  StateFrame,
  TableEvent,
  VoidedFrame,
} from './schema';

export type SocketFrame = Frames['from_server'];

/** The frames that change what the table shows. */
export type Frame =
  TableEvent | StateFrame | ClockFrame | PresenceFrame | RenamedFrame | VoidedFrame;

/** An event that has not been given its `seq` yet. */
export type Unnumbered<Event = TableEvent> = Event extends unknown ? Omit<Event, 'seq'> : never;
