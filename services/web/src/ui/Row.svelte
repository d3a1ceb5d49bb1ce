<!-- One row of a List. With `href`, all of it is a link. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Breakable from './Breakable.svelte';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    title: string;
    /** The title is a player's name. The row's end goes below it, sooner than cut one of its words. */
    named?: boolean;
    notes?: (string | false | null | undefined)[];
    href?: string;
    icon?: IconName;
    leading?: Snippet;
    /** Shown in place of the plain title. */
    heading?: Snippet;
    /** What stands at the row's end. */
    children?: Snippet;
  }

  const {
    title,
    named = false,
    notes = [],
    href,
    icon,
    leading,
    heading,
    children,
  }: Props = $props();
</script>

<li>
  <svelte:element this={href ? 'a' : 'div'} class={['line', { named }]} {href}>
    {#if icon}<span class="icon"><Icon name={icon} /></span>{/if}
    {@render leading?.()}
    <span class="words">
      <strong>
        {#if heading}{@render heading()}{:else}<Breakable name={title} />{/if}
      </strong>
      {#each notes.filter(Boolean) as note, index (index)}<span class="muted">{note}</span>{/each}
    </span>
    {#if children}
      <span class="end">{@render children()}</span>
    {:else if href}
      <Icon name="next" />
    {/if}
  </svelte:element>
</li>

<style>
  .line {
    display: flex;
    align-items: center;
    gap: 0.7rem;
    min-height: 3.25rem;
    padding: 0.5rem;
    border-radius: 0.6rem;
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    background: color-mix(in srgb, var(--ink) 6%, transparent);
  }
  .icon {
    display: grid;
    padding: 0.45rem;
    border-radius: 0.6rem;
    background: var(--sunken);
    color: var(--accent);
  }
  .words {
    display: grid;
    flex: 1;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 600;
  }
  .muted {
    font-size: 0.85rem;
    white-space: pre-line;
  }
  .end {
    display: grid;
    flex: none;
    justify-items: end;
    font-variant-numeric: tabular-nums;
    line-height: 1.3;
  }
  .named {
    flex-wrap: wrap;
    row-gap: 0.25rem;
  }
  .named .words {
    display: flex;
    flex-direction: column;
    /* Less the portrait. */
    max-width: calc(100% - 3.5rem);
    overflow-wrap: break-word;
  }
  .named .end {
    margin-left: auto;
  }
</style>
