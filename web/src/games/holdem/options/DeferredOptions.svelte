<script lang="ts">
  import { m } from "#messages";
  import Loading from "../../../widgets/Loading.svelte";
  import type { OptionsProps } from "../../game";
  import type { Holdem } from "../game";

  /** Fetches the form only for a host, which keeps it out of every guest's download. */
  let { options = $bindable() }: OptionsProps<Holdem> = $props();
</script>

{#await import("./Options.svelte")}
  <Loading />
{:then { default: Options }}
  <Options bind:options />
{:catch}
  <p class="problem">{m.holdem_games_options_could_not_be_loaded()}</p>
{/await}
