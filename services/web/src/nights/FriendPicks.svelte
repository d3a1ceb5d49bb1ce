<!-- Friends to tick. `picked` holds their friend ids. -->
<script lang="ts">
  import type { Friend } from '../api/schema';
  import Breakable from '../ui/Breakable.svelte';
  import { text } from './text';

  let { friends, picked = $bindable() }: { friends: Friend[]; picked: string[] } = $props();
</script>

{#if friends.length}
  <fieldset>
    <legend class="muted">{text().friends}</legend>
    {#each friends as { friend_id, name } (friend_id)}
      <label>
        <input type="checkbox" value={friend_id} bind:group={picked} />
        <span><Breakable {name} /></span>
      </label>
    {/each}
  </fieldset>
{/if}

<style>
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4rem;
    min-width: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 0.25rem;
  }
  label {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 2.6rem;
    padding: 0 0.9rem 0 0.6rem;
    border-radius: 1.3rem;
    background: var(--sunken);
    font-weight: 600;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  label:has(:checked) {
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }
  input {
    flex: none;
    width: 1.5rem;
    height: 1.5rem;
    accent-color: var(--accent);
  }
</style>
