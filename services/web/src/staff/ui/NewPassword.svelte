<script lang="ts">
  import Field from '../../ui/Field.svelte';
  import { text } from '../text';

  let { value = $bindable(), optional = false }: { value: string; optional?: boolean } = $props();
  const t = $derived(text());
</script>

<Field
  label={t.newPassword}
  help={optional ? `${t.passwordLength} ${t.emptyKeepsIt}` : t.passwordLength}
  type="password"
  autocomplete="new-password"
  required={!optional}
  bind:value
/>
