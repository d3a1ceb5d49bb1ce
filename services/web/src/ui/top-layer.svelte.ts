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
  // It may open a dialog itself.
  const host = $derived(dialogs.filter((one) => !element.contains(one)).at(-1));
  $effect(() => {
    const place = host ?? home;
    if (element.parentElement === place) return;
    place.append(element);
    // A dialog that is moved is no longer modal. Its `close` would tell that it was dismissed.
    for (const own of element.querySelectorAll<HTMLDialogElement>('dialog[open]')) {
      own.open = false;
      own.showModal();
    }
  });
  return () => element.remove();
}
