<script lang="ts">
  import { ClubApi, type ClubView, type GameSummary, type SavedSettings } from "@parlor/client";
  import { m } from "#messages";
  import NameField from "../account/NameField.svelte";
  import { catalog, type AnyGame } from "../app/catalog.svelte";
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import HowToPlay from "../room/HowToPlay.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import NameDialog from "../widgets/NameDialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import { playWithAnyone } from "./match";
  import SettingsChoice from "./SettingsChoice.svelte";

  interface Props {
    game: GameSummary;
    /** The club in whose books the result goes. */
    club?: ClubView;
    /** This is called when the club's saved settings have changed. */
    onclubchange?: () => Promise<void>;
    onclose: () => void;
  }

  let { game, club, onclubchange, onclose }: Props = $props();
  let name = $state("");
  let options = $state<Record<string, unknown>>({});
  let listed = $state(false);
  /** This is null if the game's form could not be loaded. */
  let module = $state.raw<AnyGame | null>();
  let own = $state.raw<SavedSettings[]>([]);
  /** The settings that the form began with. Undefined means the standard ones. */
  let chosen = $state.raw<SavedSettings>();
  /** A game's form reads its options once, so it is mounted again each time that this rises. */
  let choices = $state(0);
  let naming = $state(false);
  let form: HTMLFormElement;
  const task = new Task();

  const api = $derived(new ClubApi(session.api));
  const adminOf = $derived(club?.role === "admin" ? club.id : undefined);
  const isForGame = (settings: SavedSettings) => settings.game === game.id;
  const shared = $derived(club?.settings.filter(isForGame) ?? []);

  async function load() {
    // Without the saved settings, a room can still be made on the standard ones.
    const [loaded, saved] = await Promise.all([
      catalog.load(game.id).catch(() => null),
      session.token ? api.mySettings().catch(() => []) : [],
    ]);
    own = loaded ? saved.filter(isForGame) : [];
    choose(own.find(({ name }) => name === null));
    module = loaded;
  }
  void load();

  function choose(settings?: SavedSettings) {
    chosen = settings;
    options = structuredClone(settings?.options ?? {});
    choices++;
  }

  function reusable(): Record<string, unknown> {
    const entries = Object.entries($state.snapshot(options));
    return Object.fromEntries(entries.filter(([key]) => !module?.singleUseOptions?.includes(key)));
  }

  async function create() {
    await session.identify(name);
    const room = await session.api.createRoom({ game: game.id, options, listed, club: club?.id });
    // The room is made, so a failure to remember its settings is not worth a message.
    if (module) api.saveMySettings({ game: game.id, options: reusable() }).catch(() => {});
    router.go(roomPath(room));
  }

  /** Only a user can have saved settings, so a newcomer first becomes a guest. */
  async function askForName() {
    await session.identify(name);
    naming = true;
  }

  async function save(title: string) {
    const change = { game: game.id, name: title, options: reusable() };
    if (adminOf) await api.saveSettings(adminOf, change).then(onclubchange);
    else own = (await api.saveMySettings(change)).filter(isForGame);
    chosen = (adminOf ? shared : own).at(-1);
    toasts.show(m.title_is_saved({ title }));
  }

  async function forget({ name }: SavedSettings) {
    own = (await api.saveMySettings({ game: game.id, name: name ?? undefined })).filter(isForGame);
  }
</script>

<Dialog title={game.name} {onclose}>
  <form bind:this={form} class="stack" onsubmit={task.submit(create)}>
    <NameField bind:name />
    {#if module}
      <SettingsChoice {own} {shared} {chosen} {choose} {forget} />
      {#key choices}<module.Options
          bind:options
          defaults={game.options}
          schema={game.options_schema}
          script={game}
        />{/key}
    {:else if module === null}
      <p class="problem">{m.games_options_could_not_be_loaded()}</p>
    {/if}
    <HowToPlay game={game.id} />
    {#if club}
      <p class="muted">{m.result_counts_in_name_members({ name: club.name })}</p>
    {:else}
      <fieldset>
        <legend>{m.who_can_join()}</legend>
        <div class="choices">
          <label>
            <input type="radio" name="listed" value={false} bind:group={listed} />{m.invited_friends()}
          </label>
          <label><input type="radio" name="listed" value={true} bind:group={listed} />{m.anyone()}</label>
        </div>
        <p class="muted">
          {listed ? m.room_is_listed_on_home() : m.private_it_takes_link_or_code()}
        </p>
      </fieldset>
    {/if}
    <Problem {task} />
    <button class="button primary make" disabled={task.busy || module === undefined}>
      {m.make_the_room()}
    </button>
    <div class="others">
      <button
        type="button"
        class="button small quiet"
        disabled={task.busy || !module}
        onclick={() => form.reportValidity() && task.run(askForName, form)}
      >
        {adminOf ? m.save_these_settings_for_club() : m.save_these_settings()}
      </button>
      {#if !game.daily && !club}
        <button
          type="button"
          class="button small quiet"
          disabled={task.busy}
          onclick={() => form.reportValidity() && task.run(() => playWithAnyone(game.id, name), form)}
        >
          {m.play_with_anyone_on_standard()}
        </button>
      {/if}
    </div>
  </form>
</Dialog>

{#if naming}
  <NameDialog
    title={m.save_these_settings()}
    label={m.name_of_the_settings()}
    placeholder={m.such_as_friday_game()}
    note={m.settings_with_same_name_are_replaced()}
    first={chosen?.name ?? ""}
    verb={m.save()}
    action={save}
    onclose={() => (naming = false)}
  />
{/if}

<style>
  fieldset .muted {
    margin-top: var(--space-1);
  }
  /* It stays in view on a phone, where the form is longer than the screen. */
  .make {
    position: sticky;
    bottom: 0;
    box-shadow: 0 var(--space-3) 0 var(--space-4) var(--surface);
  }
  form :global(*) {
    scroll-margin-bottom: 5rem;
  }
  .others {
    position: relative;
    display: grid;
    margin-top: calc(-1 * var(--space-2));
  }
</style>
