<script lang="ts">
  import Picture from "./Picture.svelte";
  import type { Secrets } from "./state";
  import { nameAt, ROLES, type Moment } from "./wording";

  let { moment, own, open = $bindable() }: { moment: Moment; own: Secrets; open: boolean } = $props();

  const detail = $derived.by(() => {
    const { teams, phase } = moment.view;
    if (teams?.out) return "You are out, so you see every role.";
    const pack = teams?.wolves?.seats.filter((seat) => seat !== moment.seat) ?? [];
    if (pack.length > 0)
      return `You hunt with ${new Intl.ListFormat("en").format(pack.map((it) => nameAt(moment, it)))}.`;
    if (own.choice === null || phase === "night" || own.role === "werewolf") return ROLES[own.role].task;
    const chosen = nameAt(moment, own.choice);
    if (own.role === "seer") return `${chosen} is ${own.visions?.[own.choice] ? "" : "not "}a werewolf.`;
    return `Last night you ${own.role === "doctor" ? "protected" : "suspected"} ${chosen}.`;
  });
  const hasNews = $derived(moment.view.phase === "dawn" || moment.view.phase === "day");
</script>

<!-- Closed, it looks the same for every role. -->
<button aria-expanded={open} onclick={() => (open = !open)}>
  <span class="picture"><Picture name={open ? own.role : "hidden"} /></span>
  <span class="words">
    <strong>{open ? ROLES[own.role].title : "Your role"}</strong>
    <span>
      {open ? detail : hasNews ? "Tap to see it, and what you know." : "Tap to see it. Tap again to hide it."}
    </span>
  </span>
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: 0.7rem;
    min-height: 3.9rem;
    padding: 0.3rem 0.8rem;
    border-radius: 0.8rem;
    background: var(--tile);
    box-shadow: inset 0 0 0 1px var(--line-strong);
    text-align: left;
  }
  .picture {
    display: grid;
    color: var(--accent);
    font-size: 2rem;
  }
  .words {
    display: grid;
    min-width: 0;
    font-size: 0.8rem;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }
  strong {
    font: 700 1.1rem var(--display);
  }
</style>
