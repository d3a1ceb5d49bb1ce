<script lang="ts">
  import type { Person } from '../../api/schema';

  const { people }: { people: Person[] } = $props();
</script>

{#if people.some((one) => one.name_unavailable)}
  <p class="problem" role="status">
    The accounts service is not answering, so players are shown by the end of their ids.
  </p>
{/if}
