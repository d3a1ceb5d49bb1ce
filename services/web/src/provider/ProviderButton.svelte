<!-- The way in through the sign-in provider. It is in the first load, so it is only a link. -->
<script lang="ts" module>
  import { bilingual } from '../i18n/bilingual';

  const label = bilingual(
    (provider: string) => `Continue with ${provider}`,
    (provider) => `${provider} ile devam et`,
  );
</script>

<script lang="ts">
  import { withReturn } from '../account/next';
  import { waysIn } from '../account/ways-in.svelte';

  const { onclick }: { onclick?: () => void } = $props();
  const { provider } = $derived(waysIn.value);
</script>

{#if provider}
  <a class="button" href={withReturn('/sign-in/provider')} {onclick}>{label()(provider)}</a>
{/if}
