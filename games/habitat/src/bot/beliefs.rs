//! What the tokens say about everyone's clues.

use parlor_core::Seat;

use crate::puzzle::{Clue, FAIR_SHARE, Space, Spaces};
use crate::{Colour, Kind, View};

/// The weight of a set of clues that the generator would not deal. A hand-made puzzle may still have it.
const UNLIKELY: f64 = 1e-6;

pub(super) struct Beliefs {
    /// For each colour, what each clue that fits its tokens would allow.
    possible: Vec<(Colour, Vec<Spaces>)>,
    own: Vec<Spaces>,
    me: Seat,
}

/// Chances over all the sets of clues that the others could hold together.
pub(super) struct Odds<'a> {
    others: Vec<&'a (Colour, Vec<Spaces>)>,
    /// For each of `others`, the weight of each of its possible clues.
    clue_weights: Vec<Vec<f64>>,
    habitat_weights: [f64; Space::COUNT],
    total: f64,
}

impl Beliefs {
    pub fn new(view: &View, me: Seat) -> Self {
        let shares: Vec<Spaces> =
            Clue::all(view.advanced).iter().map(|clue| clue.allows(&view.map)).collect();
        let own: Vec<Spaces> = view.own_clues().iter().map(|clue| clue.allows(&view.map)).collect();
        let clues_each = own.len() as u8;
        let colours = view
            .players
            .iter()
            .flat_map(|player| (0..clues_each).map(|clue| Colour { seat: player.seat, clue }));
        let possible = colours.map(|colour| {
            let tokens = Vec::from_iter(view.tokens.iter().filter(|token| token.colour() == colour));
            let fits = |allowed: &Spaces| {
                tokens.iter().all(|token| token.kind.truthful(*allowed).contains(token.space))
            };
            (colour, shares.iter().copied().filter(fits).collect())
        });
        Self { possible: possible.collect(), own, me }
    }

    /// How many clues the others would still think possible for this colour, after this token.
    pub fn still_possible(&self, colour: Colour, kind: Kind, space: Space) -> usize {
        let clues = self.possible.iter().filter(|(other, _)| *other == colour).flat_map(|(_, clues)| clues);
        clues.filter(|allowed| kind.truthful(**allowed).contains(space)).count()
    }

    pub fn odds(&self) -> Odds<'_> {
        let others = Vec::from_iter(self.possible.iter().filter(|(colour, _)| colour.seat != self.me));
        let clue_weights = others.iter().map(|(_, clues)| vec![0.0; clues.len()]).collect();
        let mut odds = Odds { others, clue_weights, habitat_weights: [0.0; Space::COUNT], total: 0.0 };
        odds.weigh(0, &mut self.own.clone(), intersection(&self.own));
        odds
    }
}

impl Odds<'_> {
    pub fn of_habitat(&self, space: Space) -> f64 {
        self.habitat_weights[space.index()] / self.total.max(f64::MIN_POSITIVE)
    }

    pub fn of_disc(&self, colour: Colour, space: Space) -> f64 {
        let theirs = self.others.iter().zip(&self.clue_weights).filter(|((other, _), _)| *other == colour);
        let clues = theirs.flat_map(|((_, clues), weights)| clues.iter().zip(weights));
        let weight: f64 =
            clues.filter(|(allowed, _)| allowed.contains(space)).map(|(_, weight)| weight).sum();
        (weight / self.total.max(f64::MIN_POSITIVE)).min(1.0)
    }

    /// Tries each clue for the next colour, and gives the weight of all the sets that follow from `held`.
    fn weigh(&mut self, next: usize, held: &mut Vec<Spaces>, fitting: Spaces) -> f64 {
        let Some((_, clues)) = self.others.get(next).copied() else { return self.count(held, fitting) };
        let mut total = 0.0;
        for (index, &allowed) in
            clues.iter().enumerate().filter(|(_, allowed)| !(fitting & **allowed).is_empty())
        {
            held.push(allowed);
            let weight = self.weigh(next + 1, held, fitting & allowed);
            held.pop();
            self.clue_weights[next][index] += weight;
            total += weight;
        }
        total
    }

    fn count(&mut self, held: &[Spaces], fitting: Spaces) -> f64 {
        let is_needed =
            |index| !(intersection(&held[..index]) & intersection(&held[index + 1..])).is_single();
        let is_dealt = fitting.is_single()
            && (0..held.len()).all(|it| is_needed(it) && FAIR_SHARE.contains(&held[it].len()));
        let weight = if is_dealt { 1.0 } else { UNLIKELY };
        fitting.iter().for_each(|space| self.habitat_weights[space.index()] += weight);
        self.total += weight;
        weight
    }
}

fn intersection(shares: &[Spaces]) -> Spaces {
    shares.iter().fold(Spaces::ALL, |fitting, allowed| fitting & *allowed)
}
