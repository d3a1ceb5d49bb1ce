/**
 * JSON over HTTP. Every failure is thrown as a `Refusal`.
 * A call's input and answer get their types from schema.ts, which `make generate` writes.
 */
import type { Obstacle, paths, Problem as SentProblem } from './schema';

const TIMEOUT_MS = 15_000;
const FILE_TIMEOUT_MS = 300_000;
const TRANSIENT_CODES = [
  'offline',
  'unavailable',
  'internal_error',
  'rate_limited',
  'request_timeout',
];

const SHUT_OUT_CODES = ['unauthenticated', 'account_banned'];

/** Only the code is sure to be there, since the client refuses things too. */
export type Problem = { code: string } & Partial<Omit<SentProblem, keyof Obstacle> & Obstacle>;

export class Refusal extends Error {
  /** `sentence` is shown in place of the one that goes with the code. */
  constructor(
    readonly problem: Problem,
    readonly sentence?: string,
  ) {
    super(problem.code);
  }
}

export const isRefusal = (error: unknown, ...codes: string[]): error is Refusal =>
  error instanceof Refusal && codes.includes(error.problem.code);

/** Whether the same call may well succeed a moment later. */
export const isTransient = (error: unknown): boolean => isRefusal(error, ...TRANSIENT_CODES);

export interface Credentials {
  readonly token: string | null;
  /** The server no longer knows this token. */
  expire(token: string): void;
  /** Asked before a refused token is given up, since a banned player still needs it. */
  isBanned?(): Promise<boolean>;
}

let credentials: Credentials = { token: null, expire() {} };

export function useCredentials(source: Credentials): void {
  credentials = source;
}

export const currentToken = () => credentials.token;

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export type PathFor<M extends Method> = {
  [P in keyof paths]: paths[P][Lowercase<M>] extends undefined ? never : P;
}[keyof paths];

type Operation<M extends Method, P extends keyof paths> = NonNullable<paths[P][Lowercase<M>]>;

type Json<T> = { content: { 'application/json': T } };

type BodyOf<O> = O extends { requestBody: Json<infer B> }
  ? { body: B }
  : O extends { requestBody?: undefined }
    ? { body?: never }
    : O extends { requestBody?: Json<infer B> }
      ? { body?: B }
      : never;

type InputOf<O extends { parameters: { path?: object; query?: object } }> = BodyOf<O> &
  Pick<O['parameters'], 'path' | 'query'> & { timeoutMs?: number };

/** The arguments after a call's path. There are none if it needs no input. */
export type Input<M extends Method, P extends keyof paths> =
  object extends InputOf<Operation<M, P>>
    ? [input?: InputOf<Operation<M, P>>]
    : [input: InputOf<Operation<M, P>>];

export type QueryOf<P extends PathFor<'GET'>> = NonNullable<
  Operation<'GET', P>['parameters']['query']
>;

export type Answer<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { responses: { 200: Json<infer A> } | { 201: Json<infer A> } }
    ? A extends Record<string, never>
      ? void
      : A
    : never;

interface AnyInput {
  path?: Record<string, string>;
  query?: Record<string, string | number | boolean | undefined>;
  body?: object;
  timeoutMs?: number;
}

function address(template: string, { path = {}, query = {} }: AnyInput): string {
  const filled = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(path[name]!));
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `${filled}?${search}` : filled;
}

async function exchange<T>(
  read: (response: Response) => Promise<T>,
  method: Method,
  path: string,
  input: AnyInput,
): Promise<T> {
  const { body, timeoutMs = TIMEOUT_MS } = input;
  const { token } = credentials;
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const hasBody = method === 'POST' || method === 'PUT';
  if (hasBody) headers.set('Content-Type', 'application/json');

  let refused: Partial<Problem> | undefined;
  try {
    const response = await fetch(address(path, input), {
      method,
      headers,
      body: hasBody ? JSON.stringify(body ?? {}) : undefined,
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (response.ok) return await read(response);
    refused = await jsonIn(response);
  } catch {
    throw new Refusal({ code: 'offline' });
  }

  // A proxy's error page has no code.
  const problem: Problem = { code: 'unavailable', ...refused };
  const mayBeBanned = token && path !== '/v1/me/ban' && SHUT_OUT_CODES.includes(problem.code);
  if (mayBeBanned && (await credentials.isBanned?.()))
    throw new Refusal({ ...problem, code: 'account_banned' });
  if (token && problem.code === 'unauthenticated') credentials.expire(token);
  throw new Refusal(problem);
}

async function jsonIn<T>(response: Response): Promise<T> {
  const text = await response.text();
  const isJson = text && response.headers.get('Content-Type')?.includes('json');
  return (isJson ? JSON.parse(text) : undefined) as T;
}

export const call = <M extends Method, P extends PathFor<M>>(
  method: M,
  path: P,
  ...[input]: Input<M, P>
) => exchange(jsonIn<Answer<M, P>>, method, path, (input ?? {}) as AnyInput);

export const fetchFile = <P extends PathFor<'GET'>>(path: P, ...[input]: Input<'GET', P>) =>
  exchange((response) => response.blob(), 'GET', path, {
    ...(input as AnyInput),
    timeoutMs: FILE_TIMEOUT_MS,
  });
