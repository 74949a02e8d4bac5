// The web table of Tricks. It draws `view` and offers `legal`, and knows no rules.

export const css = `
  .felt { display: grid; grid-template-rows: auto 1fr auto auto; gap: 1rem; justify-items: center;
    padding: 1.25rem 0.75rem; color: var(--on-felt); text-align: center;
    background: radial-gradient(circle at 50% 40%, var(--felt), var(--felt-edge)); }
  .row { display: flex; flex-wrap: wrap; place-content: center; align-items: center; gap: 0.5rem; }
  .score { min-width: 6rem; padding: 0.4rem 1rem; border-radius: 1rem; background: #0004; }
  .score.turn { outline: 2px solid var(--gold); }
  .card { display: grid; place-items: center; width: 3.75rem; height: 5.25rem; border: 0; border-radius: 0.6rem;
    background: #fffaf0; color: #2b1e18; font: 700 1.75rem var(--font-display); box-shadow: 0 3px 8px #0006; }
  .card:disabled, .taken .card { background: #c4cfc0; }
  button:enabled { cursor: pointer; transition: translate 0.15s; }
  button:enabled:hover, button:focus-visible { translate: 0 -0.4rem; }
  p { margin: 0; font-weight: 600; }`;

const PAGE = `
  <div class="felt">
    <div class="row" id="scores"></div>
    <div class="row" id="trick" role="group" aria-label="Trick"></div>
    <p id="hint" role="status"></p>
    <div class="row" id="hand" role="group" aria-label="Your hand"></div>
  </div>`;

// Names come from players, so they go in as text and never as HTML.
const make = (tag, className, textContent, more) =>
  Object.assign(document.createElement(tag), { className, textContent, ...more });

export function mount(element, { act }) {
  element.innerHTML = PAGE;
  const [scores, trick, hint, hand] = element.querySelectorAll("[id]");

  function update({ view, legal, names, status }) {
    const turn = status === "playing" ? view.turn : null;
    const score = (tricks, seat) =>
      make("p", seat === turn ? "score turn" : "score", `${names[seat] ?? "Gone"}: ${tricks}`);
    scores.replaceChildren(...view.tricks.map(score));

    const shown = view.led === null ? view.played.slice(-2) : [view.led];
    trick.replaceChildren(...shown.map((card) => make("span", "card", card)));
    trick.classList.toggle("taken", view.led === null);

    const task = view.led === null ? "Lead a card" : `Beat the ${view.led}, or throw a card away`;
    hint.textContent = legal.length > 0 ? task : turn === null ? "" : `${names[turn]} is to play`;

    const button = (card) => {
      const action = legal.find((offer) => offer.card === card);
      return make("button", "card", card, { disabled: !action, onclick: () => act(action) });
    };
    hand.replaceChildren(...view.hand.map(button));
  }

  return { update };
}
