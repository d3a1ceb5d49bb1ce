/** A trip to the sign-in provider and back. The page is left meanwhile, so the trip is stored. */
import { Refusal } from '../api/http';
import { beginAuthorization, redeemCode } from '../api/provider';
import { load, save } from '../app/storage';
import { text } from './text';

export const RETURN_PATH = '/sign-in/provider';
const KEY = 'providerTrips';
// Several tabs may each be on a trip, and most trips that are given up are never heard of again.
const KEPT = 5;

export interface Errand {
  /** To sign in, to link the account that is signed in, or to confirm that it is the player's. */
  purpose: 'enter' | 'link' | 'confirm';
  /** The page to end on. */
  next: string;
}

export interface Trip extends Errand {
  state: string;
  code_verifier: string;
}

const redirectUri = () => location.origin + RETURN_PATH;
const stored = () => load<Trip[]>(KEY) ?? [];

/** The provider asks who the player is, even if it knows, for all but a plain sign-in. */
export async function setOut(errand: Errand, askAgain = false): Promise<void> {
  const { url, ...secrets } = await beginAuthorization({
    redirect_uri: redirectUri(),
    sign_in_again: askAgain || errand.purpose !== 'enter',
  });
  save(KEY, [...stored(), { ...errand, ...secrets }].slice(-KEPT));
  // Or the Back button would come to a page that sets out again.
  location[location.pathname === RETURN_PATH ? 'replace' : 'assign'](url);
}

/** Each trip is given once. A state that this browser did not send out has none. */
export function takeTrip(answer: URLSearchParams): Trip | undefined {
  const trips = stored();
  const trip = trips.find(({ state }) => state === answer.get('state'));
  if (trip)
    save(
      KEY,
      trips.filter((other) => other !== trip),
    );
  return trip;
}

/** The provider's own words are never shown, since anybody can put words in an address. */
export async function idTokenOf(answer: URLSearchParams, trip?: Trip): Promise<string> {
  const refusal = (sentence: string) =>
    new Refusal({ code: 'invalid_authorization_code' }, sentence);
  const code = answer.get('code');
  if (!trip) throw refusal(text().notBegunHere);
  if (!code) throw refusal(answer.get('error') === 'access_denied' ? text().denied : text().failed);
  const { code_verifier } = trip;
  return (await redeemCode({ code, code_verifier, redirect_uri: redirectUri() })).id_token;
}
