<script lang="ts">
  import { ClubApi, type ClubView, type GameSummary, type SavedSettings } from "@parlor/client";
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
    toasts.show(`“${title}” is saved.`);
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
      {#key choices}<module.Options bind:options defaults={game.options} schema={game.options_schema} />{/key}
    {:else if module === null}
      <p class="problem">The game’s options could not be loaded. Reload the page to change them.</p>
    {/if}
    <HowToPlay game={game.id} />
    {#if club}
      <p class="muted">The result counts in {club.name}. Members can join from the club’s page.</p>
    {:else}
      <fieldset>
        <legend>Who can join</legend>
        <div class="choices">
          <label><input type="radio" name="listed" value={false} bind:group={listed} />Invited friends</label>
          <label><input type="radio" name="listed" value={true} bind:group={listed} />Anyone</label>
        </div>
        <p class="muted">
          {listed ? "The room is listed on the home page." : "Private: it takes the link or the code."}
        </p>
      </fieldset>
    {/if}
    <Problem {task} />
    <button class="button primary make" disabled={task.busy || module === undefined}>Make the room</button>
    <div class="others">
      <button
        type="button"
        class="button small quiet"
        disabled={task.busy || !module}
        onclick={() => form.reportValidity() && task.run(askForName, form)}
      >
        {adminOf ? "Save these settings for the club" : "Save these settings"}
      </button>
      {#if !game.daily && !club}
        <button
          type="button"
          class="button small quiet"
          disabled={task.busy}
          onclick={() => form.reportValidity() && task.run(() => playWithAnyone(game.id, name), form)}
        >
          Play with anyone, on standard rules
        </button>
      {/if}
    </div>
  </form>
</Dialog>

{#if naming}
  <NameDialog
    title="Save these settings"
    label="Name of the settings"
    placeholder="Such as Friday game"
    note="Settings with the same name are replaced."
    first={chosen?.name ?? ""}
    verb="Save"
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
