<!-- Stands in for the console's pages. It is modal, as a form's dialog may be open behind it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { label, children }: { label: string; children: Snippet } = $props();

  function cover(dialog: HTMLDialogElement) {
    const typingIn = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => queueMicrotask(() => typingIn?.focus());
  }
</script>

<dialog
  aria-label={label}
  closedby="none"
  onclose={({ currentTarget }) => currentTarget.isConnected && currentTarget.showModal()}
  {@attach cover}
>
  {@render children()}
</dialog>

<style>
  dialog {
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    padding: 0;
    border: 0;
    background: var(--page);
    color: inherit;
  }
</style>
