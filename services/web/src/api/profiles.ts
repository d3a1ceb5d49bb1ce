import { call } from './http';
import type { ProfileChoice } from './schema';

export const changeProfile = (body: ProfileChoice) => call('POST', '/v1/me/profile', { body });
