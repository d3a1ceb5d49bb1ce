<!-- A modal dialog, open for as long as it is mounted. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { words } from '../i18n/words';
  import Breakable from './Breakable.svelte';
  import Icon from './Icon.svelte';
  import { putOnTop } from './top-layer.svelte';

  const { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } =
    $props();
  const id = $props.id();

  function modal(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    dialog.focus();
    // A dialog that is removed while open does not hand the focus back by itself.
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
  }
</script>

<dialog
  class="panel"
  tabindex="-1"
  aria-labelledby={id}
  {onclose}
  {@attach modal}
  {@attach putOnTop}
>
  <div class="stack">
    <div class="head">
      <h2 {id}><Breakable name={title} /></h2>
      <button class="button quiet square" aria-label={words().close} onclick={onclose}>
        <Icon name="close" />
      </button>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: 26rem;
    max-width: calc(100vw - 1.25rem);
    max-height: calc(100dvh - 1.25rem);
    margin: auto;
    box-shadow: 0 16px 60px #0008;
    color: var(--ink);
    font-size: 1rem;
    overflow-wrap: break-word;
    scroll-padding-bottom: var(--calls, 0px);
    animation: rise 0.18s ease-out;
  }
  dialog::backdrop {
    background: #0d0805a6;
  }
  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: -0.5rem -0.5rem -0.4rem 0;
  }
  h2 {
    min-width: 0;
  }
  @keyframes rise {
    from {
      translate: 0 0.75rem;
    }
  }
</style>
