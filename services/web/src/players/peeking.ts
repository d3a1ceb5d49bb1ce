/** Shows a profile over the screen. It is mounted apart, so that it inherits none of a table's styles. */
import { mount, unmount } from 'svelte';
import ProfileDialog from './ProfileDialog.svelte';

let open: object | undefined;

function close(): void {
  if (open) void unmount(open);
  open = undefined;
}

export function showProfile(name: string): void {
  close();
  open = mount(ProfileDialog, { target: document.body, props: { name, onclose: close } });
}
