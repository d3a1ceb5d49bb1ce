<!-- One tap to be the person whom the next to come will find. -->
<script lang="ts">
  import { settings } from '../app/settings.svelte';
  import { quickPlay } from '../lobby/seating';
  import Action from '../ui/Action.svelte';
  import Icon from '../ui/Icon.svelte';
  import { text } from './text';

  const wait = () =>
    quickPlay({
      players: settings.players,
      rules: settings.rules,
      people_only: true,
      any_rules: true,
    });
</script>

<Action run={wait}><Icon name="clock" />{text().waitForPeople}</Action>
