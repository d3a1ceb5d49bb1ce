import { call } from './http';
import { overSocket } from './table-socket';

export const fetchVoice = (id: string) =>
  overSocket(id, { type: 'get', route: 'voice' }, () =>
    call('GET', '/v1/tables/{id}/voice', { path: { id } }),
  );
export const speak = (id: string, offer: string) =>
  call('POST', '/v1/tables/{id}/voice/speak', { path: { id }, body: { offer } });
export const listen = (id: string, seat: number) =>
  call('POST', '/v1/tables/{id}/voice/listen', { path: { id }, body: { seat } });
export const answerOffer = (id: string, link_id: string, answer: string) =>
  call('PUT', '/v1/tables/{id}/voice/links/{link_id}', { path: { id, link_id }, body: { answer } });
export const hangUp = (id: string, link_id: string) =>
  call('DELETE', '/v1/tables/{id}/voice/links/{link_id}', { path: { id, link_id } });
