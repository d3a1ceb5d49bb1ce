<script lang="ts">
  import type { Snippet } from 'svelte';

  let {
    checked = $bindable(),
    required = false,
    children,
  }: { checked: boolean; required?: boolean; children: Snippet } = $props();
</script>

<label><input type="checkbox" {required} bind:checked /><span>{@render children()}</span></label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    min-height: 2.4rem;
    cursor: pointer;
  }
  input {
    flex: none;
    width: 1.5rem;
    height: 1.5rem;
    accent-color: var(--accent);
  }
  /* WebKit's own empty box has no edge, and is lost on the felt. */
  input:not(:checked) {
    appearance: none;
    border: 2px solid var(--edge);
    border-radius: 0.25rem;
  }
</style>
