<script lang="ts">
  import { m } from "#messages";
  import type { OptionsProps } from "../game";
  import type { Rps } from "./game";

  let { options = $bindable() }: OptionsProps<Rps> = $props();
  options.rounds ??= 5;
</script>

<fieldset>
  <legend>{m.rps_rounds()}</legend>
  <div class="choices">
    {#each [1, 3, 5, 9, 15] as rounds (rounds)}
      <label><input type="radio" name="rounds" value={rounds} bind:group={options.rounds} />{rounds}</label>
    {/each}
  </div>
</fieldset>
