<script lang="ts">
  import { momentStore } from "@parlor/game/svelte";
  import Table from "./Table.svelte";
  import type { Moment } from "./wording";

  const moment = momentStore<Moment>();
</script>

{#if $moment}
  <!-- Each phase begins with nobody selected and the role hidden. -->
  {#key `${$moment.view.phase} ${$moment.view.shared.round} ${$moment.seat}`}<Table moment={$moment} />{/key}
{/if}
