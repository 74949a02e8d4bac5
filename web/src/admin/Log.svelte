<script lang="ts">
  import { MOMENT } from "../app/dates";
  import type { AdminApi } from "./api";
  import List from "./List.svelte";
  import { Pages } from "./pages.svelte";
  import type { LoggedAction } from "./types";

  let { api }: { api: AdminApi } = $props();
  const pages = new Pages<LoggedAction>((before) =>
    api.log(before).then(({ actions, next }) => [actions, next]),
  );
  const inWords = (code: string) => code.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
</script>

<section class="panel stack">
  <h2>What admins have done</h2>
  <List label="Log" {pages} empty="Nothing yet.">
    {#snippet about({ entry: { at, by, action, subject, outcome }, by_name, subject_name }: LoggedAction)}
      <strong>{inWords(action)}</strong>
      {subject_name ?? subject}
      {#if outcome !== "done"}<span class="tag">
          {outcome ? `Failed: ${inWords(outcome)}` : "Not finished"}
        </span>{/if}
      <p class="muted">{MOMENT.format(at)} · {by_name ?? by ?? "the admin token"}</p>
    {/snippet}
  </List>
</section>
