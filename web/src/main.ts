import "./styles/index.css";
import { mount } from "svelte";
import App from "./App.svelte";
import { renewLanguageChoice } from "./app/language";

renewLanguageChoice();
// public/browser-check.js has run by now.
const tooOld = document.getElementById("too-old");
if (tooOld?.hidden) {
  tooOld.remove();
  mount(App, { target: document.body });
}
