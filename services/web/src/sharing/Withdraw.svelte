<script lang="ts">
  import { withdrawShare } from '../api/shares';
  import { notices } from '../app/notices.svelte';
  import Confirm from '../ui/Confirm.svelte';
  import { text } from './text';

  const { shareId, ondone, onclose }: { shareId: string; ondone: () => void; onclose: () => void } =
    $props();
  const t = $derived(text());

  async function submit() {
    await withdrawShare(shareId);
    notices.say(text().withdrawn);
    ondone();
  }
</script>

<Confirm title={t.withdrawLink} action={t.withdraw} {submit} {onclose}>
  <p>{t.withdrawing}</p>
</Confirm>
