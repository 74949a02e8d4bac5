let calls = 0;

const FAULTS = {
  throws: () => null.swordfish,
  loops() {
    for (;;);
  },
  catches() {
    for (;;) {
      try {
        FAULTS.loops();
      } catch {
        continue;
      }
    }
  },
  backtracks: () => /(a+)+$/.test(`${"a".repeat(60)}b`),
  grows() {
    for (const all = []; ;) all.push("x".repeat(100_000).split(""));
  },
  recurses: (state) => 1 + FAULTS.recurses(state),
  nan: (state) => (state.shared.value = [NaN]),
  map: (state) => (state.shared.value = new Map()),
  cycle: (state) => (state.shared.value = state.shared),
  method: (state) => (state.secret = { run() {} }),
  returns: ({ shared }) => ({ shared }),
  sparse: (state) => (state.shared.value = Array(2 ** 32 - 1)),
  large: (state) => (state.shared.value = "x".repeat(300_000)),
  stray: (state) => (state.elsewhere = 1),
  waits: async () => {},
  // QuickJS looks at the time only after 10,000 of these.
  crawls() {
    for (const text = "a".repeat(4_000_000); ;) text.indexOf("ab");
  },
};

export default {
  id: "faults",
  name: "Faults",
  players: { min: 1, max: 2 },
  setup: () => ({ shared: { count: 0 } }),
  timers: { broken: () => null.swordfish },
  moves: {
    fail: {
      offers: Object.keys(FAULTS).map((how) => ({ how })),
      play({ state }, { how }) {
        state.shared.count = -1;
        return FAULTS[how](state);
      },
    },
    count: { play: ({ state }) => void state.shared.count++ },
    cut: {
      play({ state, narrate }) {
        const half = "😀"[0];
        state.shared.cut = { [half]: 1, ["😀"[1]]: half };
        narrate(half);
      },
    },
    arm: { play: ({ setTimer }) => setTimer("broken", 0.1) },
    look: {
      play({ state }) {
        const names = ["fetch", "require", "process", "std", "os", "setTimeout", "performance", "WeakRef"];
        const io = names.filter((name) => name in globalThis);
        const dates = [Date.now(), new Date().getTime(), new Date(2020, 0, 2, 3).toISOString()];
        state.shared.seen = { io, dates, calls: ++calls, draw: Math.random() };
      },
    },
  },
};
