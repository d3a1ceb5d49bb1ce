<script lang="ts">
  import type { Person } from '../../api/schema';
  import { text } from '../text';

  const { people }: { people: Person[] } = $props();
</script>

{#if people.some((one) => one.name_unavailable)}
  <p class="problem" role="status">
    {text().missingNames}
  </p>
{/if}
