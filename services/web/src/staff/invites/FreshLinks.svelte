<!-- The links that were just made. The server cannot show them again. -->
<script lang="ts">
  import type { NewInvite } from '../../api/schema';
  import { saveFile } from '../../app/download';
  import { copySelection } from '../../app/clipboard';
  import Panel from '../../ui/Panel.svelte';
  import { text } from './text';

  const { invites }: { invites: NewInvite[] } = $props();
  const MOST_ROWS = 10;
  const t = $derived(text());
  const links = $derived(
    invites.map(({ link, path }) => link ?? location.origin + path).join('\n'),
  );
  let field: HTMLTextAreaElement;

  function copy() {
    field.select();
    copySelection(t.copied);
  }

  const save = () => saveFile('invites.txt', new Blob([`${links}\n`], { type: 'text/plain' }));
</script>

<Panel title={t.newLinks} note={t.shownOnce}>
  <textarea
    class="input"
    readonly
    aria-label={t.newLinks}
    rows={Math.min(invites.length + 1, MOST_ROWS)}
    value={links}
    bind:this={field}></textarea>
  {#if invites.some(({ link }) => !link)}<p class="muted">{t.noPublicUrl}</p>{/if}
  <div class="bar">
    <button class="button primary" onclick={copy}>{t.copy}</button>
    <button class="button" onclick={save}>{t.save}</button>
  </div>
</Panel>

<style>
  textarea {
    font-family: ui-monospace, monospace;
    white-space: pre;
  }
  .bar {
    justify-content: start;
  }
</style>
