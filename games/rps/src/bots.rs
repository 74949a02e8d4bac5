use parlor_core::{Bot, Bots, Random, Turn};

use crate::{Action, Hand, Rps};

/// How many past rounds the longest memory looks at.
const DEPTH: usize = 4;
/// Each count is multiplied by this after every round, so that the bot notices when an opponent changes habits.
const FADE: f32 = 0.98;
/// A memory is trusted once its guesses would have won this many more rounds than they lost.
const TRUST: f32 = 3.0;

pub(crate) fn all() -> Bots<Rps> {
    Bots::default().with("strong", Reader::default()).with("biased", Biased).with("repeating", Repeating(0))
}

/// Throws rock half of the time.
#[derive(Clone)]
struct Biased;

/// Goes through one pattern again and again.
#[derive(Clone)]
struct Repeating(usize);

/// Guesses the opponent's next throw from what followed the same rounds before. Until a guess has earned
/// trust it throws at random, which nobody can exploit.
#[derive(Clone)]
struct Reader {
    memories: Vec<Memory>,
    /// The latest rounds as digits in base 9, the newest last: three times its own throw, plus the opponent's.
    history: usize,
    /// How many rounds of this game the bot has learnt from.
    rounds_learnt: u32,
}

#[derive(Clone)]
struct Memory {
    depth: usize,
    /// Whether its own throws are part of a situation. Some opponents answer them.
    sees_both: bool,
    /// For each situation, how often each throw followed.
    counts: Vec<[f32; 3]>,
    record: f32,
}

impl Bot<Rps> for Biased {
    fn choose(&mut self, _: &Turn<'_, Rps>, random: &mut Random) -> Option<Action> {
        Some(throw(random.index(4) % 3))
    }
}

impl Bot<Rps> for Repeating {
    fn choose(&mut self, _: &Turn<'_, Rps>, _: &mut Random) -> Option<Action> {
        const PATTERN: [usize; 6] = [0, 0, 1, 2, 2, 1];
        self.0 = (self.0 + 1) % PATTERN.len();
        Some(throw(PATTERN[self.0]))
    }
}

impl Bot<Rps> for Reader {
    fn choose(&mut self, turn: &Turn<'_, Rps>, random: &mut Random) -> Option<Action> {
        let played = turn.view().round - 1;
        if std::mem::replace(&mut self.rounds_learnt, played) < played {
            self.learn(turn);
        }
        let best = self.memories.iter().max_by(|one, other| one.record.total_cmp(&other.record))?;
        Some(throw(if best.record > TRUST { best.answer(self.history) } else { random.index(3) }))
    }

    fn review(&mut self, end: &Turn<'_, Rps>) {
        self.learn(end);
        self.rounds_learnt = 0;
    }
}

impl Reader {
    fn learn(&mut self, turn: &Turn<'_, Rps>) {
        let Some(round) = turn.view().last else { return };
        let seat = turn.me().seat.index();
        let (mine, theirs) = (round.hands[seat] as usize, round.hands[1 - seat] as usize);
        self.memories.iter_mut().for_each(|memory| memory.learn(self.history, theirs));
        self.history = (self.history * 9 + mine * 3 + theirs) % 9_usize.pow(DEPTH as u32);
    }
}

impl Default for Reader {
    fn default() -> Self {
        let kinds = (0..=DEPTH).map(|depth| (depth, false)).chain([(1, true), (2, true)]);
        let memory = |(depth, sees_both): (usize, bool)| {
            let situations = if sees_both { 9_usize } else { 3 }.pow(depth as u32);
            Memory { depth, sees_both, counts: vec![[0.0; 3]; situations], record: 0.0 }
        };
        Self { memories: kinds.map(memory).collect(), history: 0, rounds_learnt: 0 }
    }
}

impl Memory {
    fn situation(&self, mut history: usize) -> usize {
        let base = if self.sees_both { 9 } else { 3 };
        let mut situation = 0;
        for _ in 0..self.depth {
            (situation, history) = (situation * base + history % base, history / 9);
        }
        situation
    }

    /// The throw that would have done best in this situation so far.
    fn answer(&self, history: usize) -> usize {
        let counts = self.counts[self.situation(history)];
        let gain = |hand: &usize| counts[(hand + 2) % 3] - counts[(hand + 1) % 3];
        (0..3).max_by(|one, other| gain(one).total_cmp(&gain(other))).unwrap_or(0)
    }

    fn learn(&mut self, history: usize, theirs: usize) {
        self.record = self.record * FADE + [0.0, 1.0, -1.0][(3 + self.answer(history) - theirs) % 3];
        let situation = self.situation(history);
        self.counts[situation].iter_mut().for_each(|count| *count *= FADE);
        self.counts[situation][theirs] += 1.0;
    }
}

fn throw(index: usize) -> Action {
    Action::Throw { hand: Hand::ALL[index] }
}
