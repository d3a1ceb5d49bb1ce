import { call } from '../api/http';
import { site } from './site.svelte';

/** A page that the service worker kept may be older than the operator's last change. */
export async function refreshSite(): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  const fresh = await call('GET', '/v1/site').catch(() => null);
  if (!fresh) return;
  if (fresh.stylesheet_url !== site.stylesheet_url) {
    document.getElementById('site-colours')?.remove();
    const link = { id: 'site-colours', rel: 'stylesheet', href: fresh.stylesheet_url };
    if (link.href) document.head.append(Object.assign(document.createElement('link'), link));
  }
  Object.assign(site, fresh);
}
