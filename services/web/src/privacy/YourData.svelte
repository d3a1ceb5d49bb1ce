<script lang="ts">
  import { session } from '../account/session.svelte';
  import { fetchExport } from '../api/privacy';
  import { saveJson } from '../app/download';
  import { library } from '../puzzles/library.svelte';
  import Action from '../ui/Action.svelte';
  import Icon from '../ui/Icon.svelte';
  import Panel from '../ui/Panel.svelte';
  import { text } from './text';

  const t = $derived(text());
  const download = async () =>
    saveJson(`pisti-${session.me?.username ?? 'export'}.json`, {
      ...(await fetchExport()),
      puzzles_on_this_device: library.puzzles,
    });
</script>

<Panel title={t.yourData} note={t.dataNote}>
  <Action run={download}><Icon name="download" />{t.download}</Action>
</Panel>
