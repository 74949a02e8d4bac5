import { MediaQuery } from "svelte/reactivity";
import { recall, remember } from "./storage";

const systemDark = new MediaQuery("prefers-color-scheme: dark");
let choice = $state(recall("theme"));

export const theme = {
  get dark() {
    return choice ? choice === "dark" : systemDark.current;
  },

  /** Switching to the system's theme goes back to following the system. */
  toggle: () => {
    const dark = !theme.dark;
    choice = dark === systemDark.current ? null : dark ? "dark" : "light";
    remember("theme", choice);
  },
};
