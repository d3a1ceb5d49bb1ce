/** Calls under /v1/staff, whose refusals are worded for staff. */
import { call, fetchFile, isRefusal, type Input, type Method, type PathFor } from '../../api/http';
import { saveFile } from '../../app/download';
import { inWordsForStaff } from '../refusals';
import { staff } from '../session.svelte';

async function send<T>(request: () => Promise<T>, method: Method): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (isRefusal(error, 'second_factor_required')) staff.mustSetUp = true;
      // A read waits until the member is let in again. An order may by then no longer be meant.
      if (method !== 'GET' || !isRefusal(error, 'unauthenticated', 'second_factor_required'))
        inWordsForStaff(error);
      await staff.resumed();
    }
  }
}

export const ask: typeof call = (method, path, ...input) =>
  send(() => call(method, path, ...input), method);

export async function download<P extends PathFor<'GET'>>(
  fileName: string,
  path: P,
  ...input: Input<'GET', P>
): Promise<void> {
  saveFile(fileName, await send(() => fetchFile(path, ...input), 'GET'));
}
