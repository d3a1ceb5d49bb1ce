<script lang="ts">
  import type { Person } from '../../api/schema';
  import { nameOf } from '../describe';

  const { person }: { person: Person } = $props();
</script>

{#if person.account_id}<a href="/staff/players/{person.account_id}">
    {nameOf(person)}
  </a>{:else}{nameOf(person)}{/if}
