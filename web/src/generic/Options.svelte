<script lang="ts">
  import type { GameTypes, OptionsProps } from "../games/game";
  import Field from "./Field.svelte";
  import { namesOf, type Fields } from "./reading";
  import { fieldsLike, fieldsOf } from "./schema";

  let { options = $bindable(), defaults, schema, script }: OptionsProps<GameTypes> = $props();
</script>

<div>
  {#each schema ? fieldsOf(schema) : fieldsLike(defaults) as [name, field] (name)}
    <Field
      {name}
      names={namesOf(script)}
      schema={field}
      first={{ ...(defaults as Fields), ...(options as Fields) }[name]}
      onchange={(value: unknown) => (options = { ...(options as Fields), [name]: value })}
    />
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr));
    align-items: end;
    gap: var(--space-3);
  }
  div:empty {
    display: none;
  }
</style>
