<!-- Card backs or frames to choose from. One that is locked says what opens it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Cosmetic } from '../api/schema';
  import { notices } from '../app/notices.svelte';
  import { settings } from '../app/settings.svelte';
  import { words } from '../i18n/words';
  import Icon from '../ui/Icon.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  interface Props {
    title: string;
    items: Cosmetic[];
    worn: string | undefined;
    choose: (id: string) => Promise<unknown>;
    picture: Snippet<[string]>;
  }

  const { title, items, worn, choose, picture }: Props = $props();
</script>

<Panel {title}>
  <div>
    {#each items as { id, name, level, vip, unlocked } (id)}
      <button
        aria-pressed={id === worn}
        disabled={!unlocked}
        onclick={() => choose(id).catch(notices.refuse)}
      >
        {@render picture(id)}
        <strong>{name[settings.language]}</strong>
        <span class="muted">
          {#if id === worn}
            <Icon name="check" />{text().inUse}
          {:else if !unlocked}
            <Icon name="lock" />{[level > 1 && words().level(level), vip && 'VIP']
              .filter(Boolean)
              .join(' + ')}
          {/if}
        </span>
      </button>
    {/each}
  </div>
</Panel>

<style>
  div {
    --card: 4rem;
    --portrait: 3.75rem;
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(5.5rem, 1fr));
    gap: 0.5rem;
  }
  button {
    display: grid;
    align-content: start;
    justify-items: center;
    padding: 0.75rem 0.15rem 0.4rem;
    border: 2px solid transparent;
    border-radius: 0.9rem;
    background: var(--sunken);
    cursor: pointer;
  }
  button:disabled {
    border: 2px dashed var(--line);
    background: none;
    cursor: default;
  }
  [aria-pressed='true'] {
    border-color: var(--accent);
  }
  strong {
    margin-top: 0.5rem;
    overflow-wrap: anywhere;
    font-size: 0.95rem;
  }
  span {
    display: flex;
    align-items: center;
    gap: 0.15rem;
    min-height: 1.2rem;
    font-size: 0.8rem;
  }
</style>
