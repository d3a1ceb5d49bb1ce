<script lang="ts">
  import Field from '../../ui/Field.svelte';
  import { text } from './text';

  let { value = $bindable(), takesFocus = false }: { value: string; takesFocus?: boolean } =
    $props();
</script>

<Field
  label={text().code}
  help={text().codeHelp}
  name="code"
  inputmode="numeric"
  autocomplete="one-time-code"
  maxlength={16}
  bind:value
  {@attach (input: HTMLElement) => void (takesFocus && input.focus())}
/>
