<!-- A new recovery code, which the server cannot show again. -->
<script lang="ts">
  import { saveFile } from '../app/download';
  import { copySelection } from '../app/clipboard';
  import { site } from '../site/site.svelte';
  import { text } from './text';

  const { code, name, onkept }: { code: string; name: string; onkept: () => void } = $props();
  const t = $derived(text());
  let shown: HTMLElement;

  function copy() {
    getSelection()?.selectAllChildren(shown);
    copySelection(t.copied);
  }

  function save() {
    const content = `${site.name}\n${t.file(name, code, `${location.origin}/forgot`)}`;
    saveFile(t.fileName, new Blob([content], { type: 'text/plain;charset=utf-8' }));
  }
</script>

<p>{t.keepCode}</p>
<code translate="no" bind:this={shown}>{code}</code>
<p class="muted">{t.codeWarning}</p>
<div class="row">
  <button class="button" onclick={copy}>{t.copy}</button>
  <button class="button" onclick={save}>{t.save}</button>
</div>
<button class="button primary" onclick={onkept}>{t.keptIt}</button>

<style>
  code {
    /* Two lines of three groups. */
    box-sizing: content-box;
    width: 16ch;
    margin-inline: auto;
    padding: 0.75rem 1rem;
    border: 2px dashed;
    border-radius: 0.75rem;
    font:
      600 1.3rem/1.5 ui-monospace,
      monospace;
    user-select: all;
  }
</style>
