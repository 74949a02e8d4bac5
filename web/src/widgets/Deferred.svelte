<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from "svelte";
  import { m } from "#messages";
  import { toasts } from "../app/toasts.svelte";

  interface Deferral {
    load: () => Promise<{ default: Component<Props> }>;
    props: Props;
    onfailure?: () => void;
  }

  /** A part of a page whose code is fetched only when it is shown, which keeps the first download small. */
  const { load, props, onfailure }: Deferral = $props();

  function fail() {
    toasts.show(m.that_could_not_be_loaded());
    onfailure?.();
  }
</script>

{#await load().catch(fail) then part}
  {#if part}<part.default {...props} />{/if}
{/await}
