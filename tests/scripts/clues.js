// It uses all that is beyond the core, and has no screen. The first two seats are a team, and know the word.
export default {
  id: "clues",
  name: "Clues",
  tagline: "One word at a time.",
  icon: "💡",
  rules: "Give clues.\n\n# Guessing\n- Take turns.\n- <b>Be kind.</b>",
  players: { min: 3, max: 5, joinLate: true },
  options: {
    seconds: { type: "number", title: "Seconds for a turn", minimum: 0.1, maximum: 600, default: 300 },
    word: { title: "The word", enum: ["tiger", "piano"], default: "tiger" },
  },
  setup: ({ seats, options }) => ({
    shared: { clues: [], passes: 0, left: [] },
    teams: { insiders: { seats: seats.slice(0, 2), word: options.word.toUpperCase() } },
    secret: { spare: "violin" },
  }),
  phases: {
    clues: { next: "guesses" },
    guesses: { begin: ({ endTurn, seats }) => endTurn(seats.at(-1)) },
  },
  turns: { seconds: ({ options }) => options.seconds, timeout: ({ state }) => void state.shared.passes++ },
  moves: {
    give_clue: {
      phase: "clues",
      once: true,
      offers: ({ teams }) => (teams.insiders ? [{}] : []),
      input: { text: { type: "string", title: "Your clue", minLength: 1, maxLength: 12 } },
      play({ state, seat, name, narrate, refuse }, { text }) {
        state.shared.clues.push(text);
        if (text.toUpperCase() === state.teams.insiders.word) refuse("That is the word itself.");
        narrate(`${name(seat)} says ${text}.`);
        narrate("Well put.", [seat]);
      },
    },
    guess: {
      phase: "guesses",
      onTurn: true,
      offers: ["TIGER", "PIANO"].map((word) => ({ word })),
      play({ state, seat, name, endTurn, finish }, { word }) {
        if (word !== state.teams.insiders.word) return endTurn();
        const teams = [{ name: "Insiders", seats: state.teams.insiders.seats, score: 1 }];
        finish({
          winners: [seat],
          headline: `${name(seat)} has it!`,
          teams,
          scores: { [seat]: 2.5 },
          reveal: true,
        });
      },
    },
  },
  chat({ state, seat, phase }) {
    const { seats } = state.teams.insiders;
    if (phase === "clues")
      return seats.includes(seat) ? { to: seats, label: "Insiders" } : { closed: "Wait." };
  },
  onJoin: ({ state, seat }) => void state.teams.insiders.seats.push(seat),
  onLeave({ state, seat }) {
    state.shared.left.push(seat);
    state.teams.insiders.seats = state.teams.insiders.seats.filter((other) => other !== seat);
  },
  bots: { strong: ({ legal, teams }) => legal.find(({ word }) => word === teams.insiders?.word) ?? legal[0] },
};
