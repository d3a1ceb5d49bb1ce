import { call } from './http';
import type { NewPushSubscription } from './schema';

export const fetchPush = () => call('GET', '/v1/me/push');
export const subscribe = (body: NewPushSubscription) => call('PUT', '/v1/me/push', { body });
