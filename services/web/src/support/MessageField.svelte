<script lang="ts">
  import { MAX_DISPUTE_LENGTH } from '../api/disputes';

  let { label, value = $bindable() }: { label: string; value: string } = $props();
</script>

<label class="field">
  {label}
  <textarea class="input" rows="6" required maxlength={MAX_DISPUTE_LENGTH} bind:value></textarea>
</label>

<style>
  textarea {
    color: inherit;
    font: inherit;
    font-weight: 400;
    resize: vertical;
  }
</style>
