// It uses only the core of a module. Each player hides some coins, and then the players guess the total in turn.
export default {
  id: "coins",
  name: "Coins",
  players: { min: 2, max: 4 },
  setup: ({ seats, options, random }) => ({
    shared: { next: 0, seats: random.shuffle(seats), guesses: [], stake: options.stake ?? 1 },
    own: Object.fromEntries(seats.map((seat) => [seat, { coins: null }])),
    secret: { total: 0, password: "swordfish" },
  }),
  moves: {
    hide: {
      offers: ({ own }) => (own.coins === null ? [0, 1, 2].map((coins) => ({ coins })) : []),
      play({ state, seat }, { coins }) {
        state.own[seat].coins = coins;
        state.secret.total += coins;
        state.shared.ready = Object.values(state.own).every((own) => own.coins !== null);
      },
    },
    guess: {
      offers: ({ shared, seat }) =>
        shared.ready && shared.seats[shared.next] === seat
          ? [...Array(9).keys()].map((total) => ({ total }))
          : [],
      play({ state, seat, finish }, { total }) {
        if (total === state.secret.total) return finish({ winners: [seat] });
        state.shared.guesses.push(total);
        state.shared.next = (state.shared.next + 1) % state.shared.seats.length;
      },
    },
  },
};
