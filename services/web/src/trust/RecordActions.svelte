<script lang="ts">
  import type { Snippet } from 'svelte';
  import { saveJson } from '../app/download';
  import { notices } from '../app/notices.svelte';
  import type { MatchRecord } from '../rules/record';
  import { text } from '../table/text';
  import Icon from '../ui/Icon.svelte';

  const {
    load,
    name,
    replayPath,
    coached = false,
    children,
  }: {
    load: () => Promise<MatchRecord>;
    name: string;
    replayPath: string;
    coached?: boolean;
    /** More buttons. */
    children?: Snippet;
  } = $props();

  const download = (record: MatchRecord) => saveJson(`pisti-${name}.json`, record);
</script>

<div class="row">
  <a class="button" href={replayPath}>
    <Icon name="play" />{coached ? text().coachedReplay : text().replay}
  </a>
  <button class="button" onclick={() => load().then(download, notices.refuse)}>
    <Icon name="download" />{text().download}
  </button>
  {@render children?.()}
</div>

<style>
  .row > :global(.button) {
    padding-inline: 0.5rem;
    font-size: 0.85rem;
  }
</style>
