<script lang="ts">
  import Field from '../../ui/Field.svelte';
  import TextArea from '../ui/TextArea.svelte';
  import { text } from './text';
  import type { Typed } from './wording';

  interface Props {
    typed: Typed;
    endLabel: string;
    endHelp: string;
  }

  let { typed = $bindable(), endLabel, endHelp }: Props = $props();
  const t = $derived(text());
  const both = $derived({ help: t.textHelp, required: false });
</script>

<TextArea label={t.turkish} name="text_tr" {...both} bind:value={typed.text_tr} />
<TextArea label={t.english} name="text_en" {...both} bind:value={typed.text_en} />
<Field
  label={endLabel}
  help={endHelp}
  name="until_ms"
  type="datetime-local"
  required={false}
  bind:value={typed.until}
/>
