<script lang="ts">
  import { settings } from '../app/settings.svelte';
  import { chooseLanguage } from './language';

  const other = $derived(settings.language === 'tr' ? 'en' : 'tr');
</script>

<button
  type="button"
  class="button quiet square"
  lang={other}
  aria-label={other === 'tr' ? 'TR: Türkçe' : 'EN: English'}
  onclick={() => chooseLanguage(other)}
>
  {other.toUpperCase()}
</button>
