import { call } from './http';
import type { CosmeticsChoice } from './schema';

export const fetchWardrobe = () => call('GET', '/v1/me/cosmetics');
export const wear = (body: CosmeticsChoice) => call('POST', '/v1/me/cosmetics', { body });
