<script lang="ts">
  import { m } from "#messages";
  import { theme } from "../app/theme.svelte";
  import Icon from "./Icon.svelte";
</script>

<button
  class="button quiet icon"
  aria-label={m.dark_theme()}
  aria-pressed={theme.dark}
  onclick={theme.toggle}
>
  <Icon name={theme.dark ? "sun" : "moon"} />
</button>
