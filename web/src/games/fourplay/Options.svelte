<script lang="ts">
  import { m } from "#messages";
  import type { OptionsProps } from "../game";
  import type { Fourplay } from "./game";

  let { options = $bindable() }: OptionsProps<Fourplay> = $props();
  options.practice ??= false;
</script>

<fieldset>
  <legend>{m.fourplay_board()}</legend>
  <div class="choices">
    <label>
      <input
        type="radio"
        name="board"
        value={false}
        bind:group={options.practice}
      />{m.fourplay_todays_ranked()}
    </label>
    <label>
      <input
        type="radio"
        name="board"
        value={true}
        bind:group={options.practice}
      />{m.fourplay_solo_practice()}
    </label>
  </div>
</fieldset>
