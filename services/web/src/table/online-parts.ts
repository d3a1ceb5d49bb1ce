/** What an online table needs only after it has shown. These load while it is being reached. */
export { default as BeingWatched } from '../watch/BeingWatched.svelte';
export { default as LeaveDialog } from './LeaveDialog.svelte';
export { default as TalkPanel } from './talk/TalkPanel.svelte';
