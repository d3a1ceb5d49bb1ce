<script lang="ts">
  import { fetchBlocks, unblock } from '../api/friends';
  import { Remote } from '../app/remote.svelte';
  import { words } from '../i18n/words';
  import Action from '../ui/Action.svelte';
  import List from '../ui/List.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Panel from '../ui/Panel.svelte';
  import Row from '../ui/Row.svelte';
  import { text } from './text';

  const t = $derived(text());
  const blocks = new Remote(fetchBlocks);
</script>

<Panel title={t.blocked} note={t.blockedNote}>
  <Loaded from={blocks}>
    {#snippet children(shown)}
      {#if shown.length}
        <List>
          {#each shown as block (block.block_id)}
            {const name = $derived(block.name ?? words().formerPlayer)}
            <Row title={name} named>
              <Action
                label="{t.unblock}: {name}"
                run={() => unblock(block.block_id).finally(blocks.reload)}
              >
                {t.unblock}
              </Action>
            </Row>
          {/each}
        </List>
      {:else}
        <p>{t.nobodyBlocked}</p>
      {/if}
    {/snippet}
  </Loaded>
</Panel>
