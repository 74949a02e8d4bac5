<script lang="ts">
  import { m } from "#messages";
  import type { GameTypes, TableProps } from "../games/game";
  import Actions from "./Actions.svelte";
  import { filled, isFields, isPlain, label, namesIn, phrase, sentence, type Fields } from "./reading";
  import { isStateEvent, scriptFields } from "./script";
  import Timer from "./Timer.svelte";
  import Value from "./Value.svelte";

  const EVENTS_SHOWN = 12;
  const LONGEST_HEADLINE = 24;

  let { view, legal, seat, lobby, clocks, history, story, nameOf, act, replay }: TableProps<GameTypes> =
    $props();

  const names = $derived(namesIn(lobby, nameOf));
  const fields = $derived(
    filled(lobby.version ? scriptFields(view, names, lobby) : isFields(view) ? view : { table: view }),
  );
  const facts = $derived(fields.filter(([, value]) => isPlain(value)));
  const parts = $derived(
    fields.filter(
      ([, value]) => !isPlain(value) && !(isFields(value) && lobby.version && filled(value).length === 0),
    ),
  );
  const recent = $derived(
    history
      .filter(({ event }) => !isStateEvent(event))
      .slice(-EVENTS_SHOWN)
      .toReversed(),
  );
  const yourTurn = $derived(legal.some(({ optional }) => !optional));
</script>

<div class="table">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, and holds nothing else that takes the focus.) -->
  <section class="felt" aria-label={m.generic_table()} tabindex="0">
    <div class="cloth">
      <dl>
        {#each facts as [key, value] (key)}
          {const text = $derived(phrase(key, value, names))}
          <div>
            <dt>{label(key, names)}</dt>
            <dd class={{ long: text.length > LONGEST_HEADLINE }}>{text}</dd>
          </div>
        {/each}
      </dl>
      {#each parts as [key, value] (key)}
        <section class="panel" aria-label={label(key, names)}>
          <h2>{label(key, names)}</h2>
          <Value {key} {value} {names} />
        </section>
      {/each}
      {#if recent.length + story.length > 0}
        <section class="panel events" aria-label={m.generic_latest()}>
          <h2>{m.generic_latest()}</h2>
          <ol>
            {#each story.slice(-EVENTS_SHOWN).toReversed() as { key, text } (key)}<li>{text}</li>{/each}
            {#each story.length > 0 ? [] : recent as { key, event } (key)}
              {const { who, what, rest } = $derived(sentence(event, names))}
              <li><strong>{who}</strong> {what} <span class="muted">{rest}</span></li>
            {/each}
          </ol>
        </section>
      {/if}
    </div>
  </section>

  {#if !replay && lobby.status === "playing" && (seat !== null || clocks.length > 0)}
    <section class={["controls", { yourTurn }]} aria-label={m.generic_your_move()}>
      <div>
        {#if seat !== null}<p role="status">
            {yourTurn ? m.generic_your_move() : m.generic_waiting_for_the_others()}
          </p>{/if}
        {#each clocks as clock (JSON.stringify(clock.timer))}<Timer {clock} {names} />{/each}
        {#if legal.length > 0}<Actions legal={legal as Fields[]} {names} {act} />{/if}
      </div>
    </section>
  {/if}
</div>

<style>
  .table {
    display: flex;
    flex-direction: column;
  }
  .felt {
    flex: 1;
    padding: var(--space-3);
    overflow-y: auto;
    outline-offset: -3px;
    background: radial-gradient(circle at 50% 20%, var(--felt), var(--felt-edge));
  }
  .cloth {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr));
    gap: var(--space-2);
    max-width: 48rem;
    margin-inline: auto;
  }
  dl,
  .events {
    grid-column: 1 / -1;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-1) var(--space-6);
    margin: 0 0 var(--space-1);
    color: var(--on-felt);
    text-align: center;
  }
  dt {
    font-size: var(--text-sm);
  }
  dd {
    margin: 0;
    font: 700 var(--text-lg) / 1.2 var(--font-display);
    overflow-wrap: anywhere;
  }
  .long {
    font: 600 var(--text-sm) / 1.3 var(--font-body);
  }
  .panel {
    min-width: 0;
    padding: var(--space-3) var(--space-4);
  }
  h2 {
    margin-bottom: var(--space-2);
    font-size: var(--text-md);
  }
  li {
    font-size: var(--text-sm);
    line-height: 1.6;
    overflow-wrap: anywhere;
  }
  .controls {
    flex: none;
    max-height: 55%;
    padding: var(--space-2) var(--space-3) var(--space-3);
    overflow-y: auto;
    border-top: 3px solid var(--border);
    background: var(--surface);
  }
  .yourTurn {
    border-color: var(--gold);
  }
  .controls > div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    max-width: 32rem;
    margin-inline: auto;
  }
  p {
    color: var(--text-muted);
    text-align: center;
  }
  .yourTurn p {
    color: var(--text);
    font-weight: 700;
  }
</style>
