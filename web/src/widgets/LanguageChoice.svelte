<script lang="ts">
  import { m } from "#messages";
  import { chooseLanguage, LANGUAGE, LANGUAGES } from "../app/language";
  import Icon from "./Icon.svelte";
</script>

<div class="button quiet icon">
  <Icon name="globe" />
  <select aria-label={m.language()} onchange={({ currentTarget }) => chooseLanguage(currentTarget.value)}>
    {#each LANGUAGES as [language, name] (language)}
      <option value={language} lang={language} selected={language === LANGUAGE}>{name}</option>
    {/each}
  </select>
</div>

<style>
  div {
    position: relative;
  }
  div:has(:focus-visible) {
    outline: 2px solid;
  }
  select {
    position: absolute;
    inset: 0;
    width: 100%;
    min-height: 0;
    padding: 0;
    opacity: 0;
    cursor: pointer;
  }
</style>
