// Runs a game's functions for one input, and keeps its phases and turns. It holds nothing from one call to the next.

/** @import { Context, Game, Move, Offer, Random, Result, Said, Seat, State, Text, Viewpoint } from "../../../packages/game/src/types" */
/** @import { Host } from "./globals.js" */

/**
 * @typedef {[state: State, options: Record<string, unknown>, seats: Seat[], players: (number | null)[],
 *   phase: string | null, turn: Seat | null, moved: number[], kind: string, seat: Seat, name: string,
 *   args: Record<string, unknown>]} Call
 */

/**
 * @typedef {object} Effects
 * @property {boolean} [began]
 * @property {[string, number | null][]} [timers]
 * @property {[Text, Seat[] | null][]} [narration]
 * @property {unknown[]} [chat]
 * @property {Result} [result]
 * @property {Text} [refusal]
 */

const MOST_PHASES_PER_INPUT = 100;
const REFUSED = new Error("The move was refused.");
const PLAIN = [{}];
/** The web app has these in its own catalogues. */
const OWN_MESSAGES = { "parlor.left": "{name} has left" };
const { create } = Object;
const { isArray } = Array;

/**
 * @param {Game} game
 * @param {Host} host
 */
export default function drive(game, host) {
  if (typeof game?.setup !== "function")
    throw new TypeError("The default export must be a game, with `setup`.");
  const moves = Object.values(game.moves ?? {});
  const phases = game.phases ?? {};
  const [firstPhase = null] = Object.keys(phases);
  const hasTurns = moves.some((move) => move.onTurn);

  /** @type {Call} */
  let call;
  /** @type {State} */
  let state;
  /** @type {Seat[]} */
  let seats;
  /** @type {number[]} The players, so that nobody moves again from another seat. */
  let moved;
  /** @type {string | null} */
  let phase;
  /** @type {string | undefined} */
  let nextPhase;
  /** @type {Seat | null} */
  let turn;
  /** @type {Effects | undefined} */
  let effects;
  /** @type {unknown} */
  let running;
  let isTurnNew = false;
  let mayDraw = true;

  function draw() {
    if (!mayDraw) throw new Error("Offers must follow from the state alone, without randomness.");
    return host.fraction();
  }
  Math.random = draw;

  /** @type {Random} */
  const random = {
    below(bound) {
      if (!Number.isSafeInteger(bound) || bound < 1)
        throw new RangeError(`random.below cannot take ${bound}.`);
      return bound < 2 ** 32 ? host.below(bound) : Math.floor(draw() * bound);
    },
    pick: (items) => /** @type {(typeof items)[number]} */ (items[random.below(items.length)]),
    shuffle(items) {
      const left = [...items];
      return [...left].flatMap(() => left.splice(host.below(left.length), 1));
    },
  };

  /** @type {Context} */
  const context = {
    get state() {
      return state;
    },
    get seats() {
      return [...seats];
    },
    get options() {
      return call[1];
    },
    get phase() {
      return /** @type {string} */ (phase);
    },
    get turn() {
      return /** @type {Seat} */ (turn);
    },
    random,
    name: (seat) => (typeof call[3][seat] === "number" ? `{player:${call[3][seat]}}` : `Seat ${seat + 1}`),
    say: (code, params = {}) => say(game.messages, code, params),
    narrate: (text, to) => void (effect().narration ??= []).push([asText(text), to ? [...to] : null]),
    enter(name) {
      nextPhase = known(phases, name, "phase");
    },
    endTurn(seat = seats.find((seat) => seat > (turn ?? -1)) ?? seats[0]) {
      if (seat === undefined || !seats.includes(seat)) throw new RangeError(`Nobody is in seat ${seat}.`);
      [turn, isTurnNew] = [seat, true];
    },
    setTimer: (name, seconds) => setTimer(known(game.timers, name, "timer"), checkedSeconds(seconds)),
    cancelTimer: (name) => setTimer(known(game.timers, name, "timer"), null),
    finish: (result = {}) => void (effect().result ??= result),
    refuse(message) {
      effect().refusal = asText(message);
      throw REFUSED;
    },
  };

  const effect = () => (effects ??= {});
  const setTimer = (/** @type {string} */ name, /** @type {number | null} */ seconds) =>
    void (effect().timers ??= []).push([name, seconds]);

  function contextOf(/** @type {Seat} */ seat) {
    const own = /** @type {Context & { seat: Seat }} */ (create(context));
    own.seat = seat;
    return own;
  }

  /**
   * @template C, R
   * @param {((context: C, args: Record<string, unknown>) => R) | undefined} hook
   * @param {C} given
   */
  function run(hook, given) {
    if (hook === undefined) return undefined;
    running = hook;
    const result = hook(given, call[10]);
    if (typeof result === "object" && result instanceof Promise)
      throw new TypeError("A game's functions cannot be async.");
    return result;
  }

  /** @param {number | ((context: Context) => number | null) | undefined} setting */
  function secondsOf(setting) {
    const seconds = typeof setting === "function" ? run(setting, context) : setting;
    return seconds === undefined || seconds === null ? null : checkedSeconds(seconds);
  }

  const isInPhase = (/** @type {Move} */ move) =>
    move.phase === undefined ||
    (typeof move.phase === "string" ? move.phase === phase : move.phase.includes(phase ?? ""));

  /** Holds only what this seat may see, so its offers and its bot give nothing away. */
  function viewpoint(/** @type {Seat} */ seat) {
    /** @type {Viewpoint["teams"]} */
    const teams = {};
    for (const name in state.teams)
      if (state.teams[name]?.seats?.includes(seat)) teams[name] = state.teams[name];
    const { shared, own } = state;
    return /** @type {Viewpoint} */ ({
      shared,
      own: own?.[seat] ?? null,
      teams,
      seat,
      seats,
      options: call[1],
      phase,
      turn,
    });
  }

  /** For each seat and each move, a list of offers. This runs for every input, so it makes no closures or iterators. */
  function allOffers() {
    /** @type {Offer[][][]} */
    const all = [];
    mayDraw = false;
    for (let place = 0; place < seats.length; place++) {
      const seat = /** @type {Seat} */ (seats[place]);
      const seen = viewpoint(seat);
      /** @type {Offer[][]} */
      const lists = (all[place] = []);
      for (let index = 0; index < moves.length; index++) {
        const move = /** @type {Move} */ (moves[index]);
        const isClosed =
          (move.phase !== undefined && !isInPhase(move)) ||
          (move.onTurn && seat !== turn) ||
          (move.once && moved.includes(call[3][seat] ?? -1));
        const offers = isClosed
          ? []
          : typeof move.offers === "function"
            ? move.offers(seen)
            : (move.offers ?? PLAIN);
        if (!isArray(offers)) {
          running = move.offers;
          throw new TypeError(`The offers of "${Object.keys(game.moves)[index]}" must be an array.`);
        }
        lists[index] = offers;
      }
    }
    mayDraw = true;
    return all;
  }

  /** @param {Offer[][][]} offers */
  function isPhaseDone(offers) {
    const isAwaited = (/** @type {Offer[]} */ list, /** @type {number} */ index) =>
      !moves[index]?.optional && list.some((offer) => !offer.optional);
    const hasMoves = moves.some((move) => !move.optional && isInPhase(move));
    return hasMoves && !offers.some((lists) => lists.some(isAwaited));
  }

  function beginPhase(/** @type {string} */ name) {
    [phase, nextPhase, moved, isTurnNew] = [name, undefined, [], true];
    effect().began = true;
    run(phases[name]?.begin, context);
    setTimer("phase", secondsOf(phases[name]?.seconds));
  }

  function endPhase(/** @type {string} */ name) {
    run(phases[name]?.end, context);
    nextPhase ??= phases[name]?.next ?? name;
  }

  /** Goes through the phases that end at once, and gives the offers that then stand. */
  function settle() {
    for (let count = 0; count < MOST_PHASES_PER_INPUT; count++) {
      if (effects?.result) return [];
      if (nextPhase !== undefined) {
        beginPhase(nextPhase);
        continue;
      }
      const offers = allOffers();
      if (phase === null || !isPhaseDone(offers)) return offers;
      endPhase(phase);
    }
    throw new Error(`The phase "${phase}" keeps ending, because nobody has a move in it.`);
  }

  function start() {
    state = /** @type {State} */ (run(game.setup, context));
    if (typeof state !== "object" || state === null)
      throw new TypeError("`setup` must return { shared, own, secret }.");
    state.own ??= {};
    nextPhase ??= firstPhase ?? undefined;
    if (hasTurns && turn === null) context.endTurn();
  }

  function fire(/** @type {string} */ timer) {
    if (timer === "phase") return endPhase(phase ?? "");
    if (timer !== "turn") return run(game.timers?.[timer], context);
    run(game.turns?.timeout, contextOf(turn ?? 0));
    if (!isTurnNew) context.endTurn();
  }

  function take() {
    const seat = call[8];
    const name = call[9];
    switch (call[7]) {
      case "start":
        return start();
      case "timer":
        return fire(name);
      case "end":
        run(game.onEnd, context);
        return context.finish();
      case "join":
        return run(game.onJoin, contextOf(seat));
      case "leave":
        if (!game.onLeave)
          return context.finish({ headline: say(OWN_MESSAGES, "parlor.left", { name: context.name(seat) }) });
        run(game.onLeave, contextOf(seat));
        if (turn === seat && seats.length > 0) context.endTurn();
        return;
      default: {
        const move = /** @type {Move} */ (game.moves[name]);
        if (move.once) moved.push(call[3][seat] ?? -1);
        const returned = /** @type {unknown} */ (run(move.play, contextOf(seat)));
        if (returned !== state && typeof returned === "object" && returned !== null && "shared" in returned)
          throw new TypeError("`play` must change the state in place, and not return a new one.");
      }
    }
  }

  /** @param {Call} request */
  function open(request) {
    call = request;
    state = call[0];
    seats = call[2];
    phase = call[4];
    turn = call[5];
    moved = call[6];
    nextPhase = effects = undefined;
    isTurnNew = false;
    mayDraw = true;
  }

  return {
    describe: () => [toJson(describe(game))],
    /** @param {Call} request */
    play(request) {
      open(request);
      try {
        take();
        const offers = settle();
        if (isTurnNew && game.turns) {
          const hasTurn = moves.some((move) => move.onTurn && isInPhase(move));
          setTimer("turn", hasTurn ? secondsOf(game.turns.seconds) : null);
        }
        const { chat } = game;
        if (chat && !effects?.result) effect().chat = seats.map((seat) => chat(contextOf(seat)) ?? null);
        const flow = phase === null && turn === null && moved.length === 0 ? null : [phase, turn, moved];
        return [state, offers, flow, effects ? toJson(effects) : null];
      } catch (error) {
        if (error !== REFUSED) throw error;
        return [null, null, null, toJson({ refusal: effects?.refusal })];
      }
    },
    /** @param {Call} request */
    offers(request) {
      open(request);
      return [allOffers()];
    },
    /** @param {Call} request */
    think(request) {
      open(request);
      const legal = /** @type {never[]} */ (call[10]["legal"]);
      return [run(game.bots?.[call[9]], { ...viewpoint(call[8]), legal, random }) ?? null];
    },
    where() {
      const { fileName, lineNumber } = /** @type {{ fileName?: string, lineNumber?: number }} */ (
        running ?? {}
      );
      return `${fileName}:${lineNumber}`;
    },
  };
}

/** @param {Game} game */
function describe(game) {
  const { id, name, tagline, icon, rules, players, messages, phases = {}, timers = {} } = game;
  const moves = Object.entries(game.moves ?? {}).map(([name, { play, phase, optional, input }]) => {
    if (typeof play !== "function") throw new TypeError(`The move "${name}" needs a function \`play\`.`);
    for (const named of [phase ?? []].flat()) known(phases, named, "phase");
    return { name, optional: Boolean(optional), input: input && schemaOf(input) };
  });
  if (moves.length === 0) throw new TypeError("A game needs `moves`.");
  for (const { next } of Object.values(phases)) if (next !== undefined) known(phases, next, "phase");
  if ("phase" in timers || "turn" in timers)
    throw new TypeError('A timer cannot be named "phase" or "turn".');
  return {
    ...{ id, name, tagline, icon, rules, players, moves },
    options: game.options && schemaOf(game.options),
    // An older game may have something else under this name.
    messages:
      messages &&
      Object.values(messages).every((text) => typeof text === "string") &&
      !isArray(messages) &&
      typeof messages === "object"
        ? messages
        : undefined,
    hideActivity: Boolean(game.hideActivity),
    hasOnLeave: Boolean(game.onLeave),
    bots: Object.keys(game.bots ?? {}),
  };
}

/**
 * The interpreter has no `Intl`, so it fills in only plain parameters. Browsers format the other languages.
 * @param {Record<string, string> | undefined} messages
 * @param {string} code
 * @param {Said["params"]} params
 * @returns {Said}
 */
function say(messages, code, params) {
  if (!messages || !Object.hasOwn(messages, code))
    throw new RangeError(`The game's \`messages\` have no "${code}".`);
  const text = String(messages[code]).replace(/\{\s*([^{}]*?)\s*[{}]/g, (_, /** @type {string} */ name) => {
    if (Object.hasOwn(params, name)) return String(params[name]);
    const cause = name.includes(",")
      ? "may hold only plain parameters, such as {name}"
      : `needs the parameter "${name}"`;
    throw new RangeError(`The English message "${code}" ${cause}.`);
  });
  const refuseToJoin = () => {
    throw new TypeError(`say("${code}") cannot be joined or put in a template. Use one whole message.`);
  };
  return Object.defineProperty({ text, code, params: { ...params } }, "toString", { value: refuseToJoin });
}

function asText(/** @type {Text} */ text) {
  return typeof text === "object" && typeof text?.code === "string"
    ? text
    : String(/** @type {string} */ (text));
}

/** `JSON.stringify` writes half of a character as an escape that Rust refuses. */
function toJson(/** @type {unknown} */ value) {
  return JSON.stringify(value, (_, /** @type {unknown} */ part) =>
    typeof part === "string" ? part.toWellFormed() : part,
  );
}

/** @param {Record<string, { default?: unknown }>} properties */
function schemaOf(properties) {
  const required = Object.keys(properties).filter((name) => properties[name]?.default === undefined);
  return { type: "object", properties, required };
}

/**
 * @param {object | undefined} all
 * @param {string} name
 * @param {string} what
 */
function known(all, name, what) {
  if (all && Object.hasOwn(all, name)) return name;
  throw new RangeError(
    `There is no ${what} "${name}". The game has: ${Object.keys(all ?? {}).join(", ") || "none"}.`,
  );
}

/** The least keeps timers that set each other off from flooding the log. */
function checkedSeconds(/** @type {number} */ seconds) {
  if (typeof seconds === "number" && seconds >= 0.1 && seconds <= 30 * 86_400) return seconds;
  throw new RangeError(`A timer runs from 0.1 seconds to 30 days, unlike ${seconds}.`);
}
