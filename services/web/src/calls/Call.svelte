<script lang="ts">
  import type { Snippet } from 'svelte';
  import { words } from '../i18n/words';
  import Action from '../ui/Action.svelte';
  import Breakable from '../ui/Breakable.svelte';
  import Icon from '../ui/Icon.svelte';

  interface Props {
    title: string;
    note: string;
    dismiss: () => Promise<unknown>;
    /** The note counts down, and a screen reader must not read out every second. */
    isTimer?: boolean;
    more?: Snippet;
    /** The way to answer it. */
    children?: Snippet;
  }

  const { title, note, dismiss, isTimer = false, more, children }: Props = $props();
</script>

<div class="panel">
  <p>
    <strong><Breakable name={title} /></strong>
    <span
      class="muted"
      role={isTimer ? 'timer' : undefined}
      aria-live={isTimer ? 'off' : undefined}
    >
      {note}
    </span>
    {@render more?.()}
  </p>
  {@render children?.()}
  <Action kind="quiet square" label="{words().close}: {title}" run={dismiss}>
    <Icon name="close" />
  </Action>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    padding: var(--card-padding, 0.6rem) 0.25rem var(--card-padding, 0.6rem) 0.9rem;
    border: 2px solid var(--brass);
    box-shadow: 0 8px 30px #0006;
  }
  p {
    display: grid;
    flex: 1;
    margin-right: 0.5rem;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
</style>
