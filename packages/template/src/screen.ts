import { act, onMoment, type Moment } from "@parlor/game/screen";
import type { State } from "./rules";

const part = (selector: string) => document.querySelector(selector)!;
const make = (tag: string, textContent: string, onclick?: () => void) =>
  Object.assign(document.createElement(tag), { textContent, onclick });

onMoment<Moment<State, { type: "guess"; number: number }>>(({ view, legal, names, story, status }) => {
  const turn = legal.length > 0 ? "Your guess" : `${names[view.turn ?? 0]} is guessing`;
  part("h1").textContent = status === "finished" ? "Game over" : turn;
  part("p").textContent = view.own?.hint ?? "";
  part("main").replaceChildren(
    ...legal.map((action) => make("button", `${action.number}`, () => void act(action))),
  );
  part("ol").replaceChildren(...story.slice(-5).map((line) => make("li", line)));
});
