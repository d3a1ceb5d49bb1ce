<script lang="ts">
  import { session } from '../account/session.svelte';
  import { router } from '../app/router.svelte';
  import { Live } from '../line/live.svelte';
  import WatchedTable from './WatchedTable.svelte';

  const { id }: { id: string } = $props();
  const where = new Live('queue');

  // A player who opens their own table's link has a clock running there.
  $effect(() => {
    if (where.value?.table_id === id) router.go(`/t/${id}`, { replace: true });
  });
</script>

<!-- Another tab may change who is signed in. -->
{#key [id, session.token].join()}<WatchedTable {id} />{/key}
