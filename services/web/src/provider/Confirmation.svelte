<!-- For the form of a sensitive step: the password or, if there is none, a recent sign-in. -->
<script lang="ts">
  import { session } from '../account/session.svelte';
  import Field from '../ui/Field.svelte';
  import RecentSignIn from './RecentSignIn.svelte';
  import { text } from './text';

  let { password = $bindable(), label }: { password: string; label?: string } = $props();
</script>

{#if session.hasPassword !== false}
  <Field
    label={label ?? text().yourPassword}
    type="password"
    required={session.hasPassword === true}
    autocomplete="current-password"
    bind:value={password}
  />
{:else if !session.isGuest}
  <RecentSignIn />
{/if}
