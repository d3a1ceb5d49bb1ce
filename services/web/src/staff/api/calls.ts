/** Calls under /v1/staff. Staff are shown the server's own words for a refusal. */
import { call, fetchFile, Refusal, type Input, type PathFor } from '../../api/http';
import { saveFile } from '../../app/download';

function inServersWords(error: unknown): never {
  throw error instanceof Refusal ? new Refusal(error.problem, error.problem.detail) : error;
}

export const ask: typeof call = (method, path, ...input) =>
  call(method, path, ...input).catch(inServersWords);

export async function download<P extends PathFor<'GET'>>(
  fileName: string,
  path: P,
  ...input: Input<'GET', P>
): Promise<void> {
  saveFile(fileName, await fetchFile(path, ...input).catch(inServersWords));
}
