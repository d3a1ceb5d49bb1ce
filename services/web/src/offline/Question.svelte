<script lang="ts">
  import { bilingual } from '../i18n/bilingual';
  import Dialog from '../ui/Dialog.svelte';
  import { question } from './question.svelte';

  const text = bilingual(
    {
      title: 'Your practice is unfinished',
      note: 'You can go back to it, or end it. Ending it does not count as a loss.',
      resume: 'Go back to it',
      end: 'End it and go on',
    },
    {
      title: 'Alıştırman yarım kaldı',
      note: 'Kaldığın yerden sürdürebilir ya da bitirebilirsin. Bitirirsen yenilgi sayılmaz.',
      resume: 'Alıştırmaya dön',
      end: 'Bitir ve devam et',
    },
  );
  const t = $derived(text());
</script>

{#if question.answer}
  <Dialog title={t.title} onclose={() => question.answer?.(undefined)}>
    <p>{t.note}</p>
    <button class="button primary" onclick={() => question.answer?.('resume')}>{t.resume}</button>
    <button class="button" onclick={() => question.answer?.('end')}>{t.end}</button>
  </Dialog>
{/if}
