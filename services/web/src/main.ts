import { mount } from 'svelte';
import App from './app/App.svelte';
import { releases } from './app/releases.svelte';
import { load, watch } from './app/storage';
import { refreshSite } from './site/refresh';
import './styles/theme.css';
import './styles/base.css';

mount(App, { target: document.body });
void refreshSite();
addEventListener('load', () => void releases.watch());

// Only a device that has chosen pushes loads what keeps them up.
const followPush = () => void (load('push') && import('./push/push.svelte').catch(() => {}));
followPush();
watch('push', followPush);
