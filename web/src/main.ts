import "./styles/index.css";
import { mount } from "svelte";
import App from "./App.svelte";

// public/browser-check.js has run by now.
if (!document.getElementById("too-old")) mount(App, { target: document.body });
