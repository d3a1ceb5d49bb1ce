/** An open dialog makes the rest of the page inert, so what must stay usable moves into it. */
import { untrack } from 'svelte';

let dialogs = $state.raw<HTMLDialogElement[]>([]);

/** Gives the way to take it off again. */
export function putOnTop(dialog: HTMLDialogElement): () => void {
  untrack(() => (dialogs = [...dialogs, dialog]));
  return () => untrack(() => (dialogs = dialogs.filter((one) => one !== dialog)));
}

/** An attachment for the only child of an element. */
export function stayOnTop(element: HTMLElement): () => void {
  const home = element.parentElement!;
  // It may open a dialog itself, which would close if it were moved.
  const host = $derived(dialogs.filter((one) => !element.contains(one)).at(-1));
  $effect(() => {
    if (host) host.append(element);
    else if (element.parentElement !== home) home.append(element);
  });
  return () => element.remove();
}
