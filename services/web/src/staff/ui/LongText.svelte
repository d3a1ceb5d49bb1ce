<!-- What somebody wrote. Beyond a dozen lines it scrolls, and does not push the page apart. -->
<script lang="ts">
  const { label, text, muted = false }: { label: string; text: string; muted?: boolean } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<div class={['quoted', { muted }]} role="group" aria-label={label} tabindex="0">{text}</div>

<style>
  div {
    /* Half a line shows that there is more. */
    max-height: calc(11.5 * 1.45em);
    overflow-y: auto;
  }
</style>
