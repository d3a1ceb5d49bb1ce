import { expect, test, vi } from 'vitest';

vi.stubGlobal('location', { pathname: '/', search: '' });
const { withReturn } = await import('../../src/account/next');
const { router } = await import('../../src/app/router.svelte');

test.each([
  ['/r/ABC123', '/sign-in?next=%2Fr%2FABC123'],
  ['/join', '/sign-in'],
  ['/reset', '/sign-in'],
  ['/confirm-email', '/sign-in'],
])('signing in from %s goes by %s', (path, link) => {
  router.path = path;
  expect(withReturn('/sign-in')).toBe(link);
});
