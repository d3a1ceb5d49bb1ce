<script lang="ts">
  import Field from '../../ui/Field.svelte';
  import { text } from '../text';

  let { name, value = $bindable() }: { name: string; value: string } = $props();
</script>

<Field
  label={text().currentPassword}
  {name}
  type="password"
  autocomplete="current-password"
  bind:value
/>
