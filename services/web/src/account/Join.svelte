<!-- An invite's link: the sign-up form, with the code from the fragment. -->
<script lang="ts">
  import { invite } from './invite.svelte';
  import SignUp from './SignUp.svelte';

  let fragment = $state('');

  function read() {
    if (location.hash) invite.keep(location.hash.slice(1));
    fragment = location.hash;
  }

  read();
</script>

<svelte:window onhashchange={read} />

{#key fragment}<SignUp />{/key}
