<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { label, phrase, type Names } from "./reading";
  import type { Schema } from "./schema";

  interface Props {
    name: string;
    names: Names;
    schema: Schema;
    /** What the field holds at first. */
    first: unknown;
    onchange: (value: unknown) => void;
  }

  /** A longer text gets several lines. */
  const LONGEST_LINE = 200;

  let { name, names, schema, first, onchange }: Props = $props();
  const value = untrack(() => first);
  const { type, enum: choices, minimum, maximum, minLength = 0, maxLength } = $derived(schema);
  const description = $derived(names.word?.(`${name}.description`) ?? schema.description);
  const title = $derived(names.word?.(name) ?? schema.title ?? label(name));
  const text = $derived({ required: minLength > 0, minlength: minLength || undefined, maxlength: maxLength });

  function setFromJson(input: HTMLInputElement) {
    try {
      onchange(input.value.trim() === "" ? undefined : JSON.parse(input.value));
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity(m.generic_write_json());
    }
  }
</script>

{#if type === "boolean" && !choices}
  <label class="row wide">
    <input
      type="checkbox"
      checked={value === true}
      onchange={(event) => onchange(event.currentTarget.checked)}
    />
    <span>
      {title}
      {#if description}<span class="muted">{description}</span>{/if}
    </span>
  </label>
{:else}
  <label class={["field", { wide: type === "string" || type === "array" }]}>
    {title}
    {#if choices}
      <select onchange={(event) => onchange(choices[event.currentTarget.selectedIndex])}>
        {#each choices as choice, index (index)}
          <option selected={JSON.stringify(choice) === JSON.stringify(value)}>
            {phrase("", choice, names)}
          </option>
        {/each}
      </select>
    {:else if type === "integer" || type === "number"}
      <input
        type="number"
        step={type === "integer" ? 1 : "any"}
        min={minimum}
        max={maximum}
        required
        {value}
        oninput={(event) => onchange(event.currentTarget.valueAsNumber)}
      />
    {:else if type === "string" && (maxLength ?? 0) > LONGEST_LINE}
      <textarea
        rows="3"
        {...text}
        value={String(value)}
        oninput={(event) => onchange(event.currentTarget.value)}></textarea>
    {:else if type === "string"}
      <input {...text} {value} autocomplete="off" oninput={(event) => onchange(event.currentTarget.value)} />
    {:else if type === "array" && schema.items?.type === "string"}
      <textarea
        rows="3"
        placeholder={m.generic_one_on_each_line()}
        value={Array.isArray(value) ? value.join("\n") : ""}
        oninput={(event) => onchange(event.currentTarget.value.split("\n").filter((line) => line.trim()))}
      ></textarea>
    {:else}
      <input
        value={value === null ? "" : JSON.stringify(value)}
        oninput={(event) => setFromJson(event.currentTarget)}
      />
    {/if}
    {#if description}<span class="muted">{description}</span>{/if}
  </label>
{/if}

<style>
  .row {
    min-height: var(--tap);
  }
  .wide {
    grid-column: 1 / -1;
  }
  .muted {
    font-weight: 400;
  }
  textarea {
    padding-block: var(--space-2);
  }
</style>
