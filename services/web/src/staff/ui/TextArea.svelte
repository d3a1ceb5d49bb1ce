<script lang="ts">
  import { MAX_TEXT_LENGTH } from '../api/cases';

  interface Props {
    label: string;
    help: string;
    /** Of its field in the request, so that a refusal can name it by its label. */
    name?: string;
    value: string;
    required?: boolean;
  }

  let { label, help, name, value = $bindable(), required = true }: Props = $props();
  const id = $props.id();
</script>

<div class="field">
  <label for={id}>{label}</label>
  <textarea
    {id}
    {name}
    class="input"
    rows="4"
    maxlength={MAX_TEXT_LENGTH}
    aria-describedby="{id}-help"
    {required}
    bind:value></textarea>
  <span id="{id}-help" class="muted">{help}</span>
</div>

<style>
  textarea {
    color: inherit;
    font: inherit;
    font-weight: 400;
    resize: vertical;
  }
</style>
