<script lang="ts">
  import type { OptionsProps } from "../game";
  import type { Fourplay } from "./game";

  let { options = $bindable() }: OptionsProps<Fourplay> = $props();
  options.practice ??= false;
</script>

<fieldset>
  <legend>Board</legend>
  <div class="choices">
    <label>
      <input type="radio" name="board" value={false} bind:group={options.practice} />Today’s, ranked
    </label>
    <label><input type="radio" name="board" value={true} bind:group={options.practice} />Solo practice</label>
  </div>
</fieldset>
