<script lang="ts">
  import Picture from "./Picture.svelte";
  import type { Secrets } from "./state";
  import { nameAt, sayer, type Moment } from "./wording";

  let { moment, own, open = $bindable() }: { moment: Moment; own: Secrets; open: boolean } = $props();

  const say = $derived(sayer(moment));
  const detail = $derived.by(() => {
    const { teams, phase } = moment.view;
    if (teams?.out) return say("you_see_every_role");
    const pack = teams?.wolves?.seats.filter((seat) => seat !== moment.seat) ?? [];
    if (pack.length > 0)
      return say("you_hunt_with", {
        names: new Intl.ListFormat(moment.language).format(pack.map((it) => nameAt(moment, it))),
      });
    if (own.choice === null || phase === "night" || own.role === "werewolf") return say(`task.${own.role}`);
    const chosen = { name: nameAt(moment, own.choice) };
    if (own.role === "seer") return say(own.visions?.[own.choice] ? "is_wolf" : "is_no_wolf", chosen);
    return say(own.role === "doctor" ? "you_protected" : "you_suspected", chosen);
  });
  const hasNews = $derived(moment.view.phase === "dawn" || moment.view.phase === "day");
</script>

<!-- Closed, it looks the same for every role. -->
<button aria-expanded={open} onclick={() => (open = !open)}>
  <span class="picture"><Picture name={open ? own.role : "hidden"} /></span>
  <span class="words">
    <strong>{say(open ? `role.${own.role}` : "your_role")}</strong>
    <span>
      {open ? detail : say(hasNews ? "tap_for_news" : "tap_to_see")}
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
