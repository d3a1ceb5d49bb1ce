<script lang="ts">
  import Action from '../../ui/Action.svelte';
  import Entrance from '../Entrance.svelte';
  import { staff } from '../session.svelte';
  import { text as shared } from '../text';
  import SetUp from './SetUp.svelte';
  import { text } from './text';
</script>

<Entrance title={text().setUp}>
  <p><strong>{text().required}</strong></p>
  <SetUp />
  <Action kind="quiet" run={staff.end}>{shared().signOut}</Action>
</Entrance>
