//! Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with one tree for all players.

use crate::{Bot, Game, Input, Offers, Random, Seat, Seated, Table, Timestamp, Turn};

const EXPLORATION: f64 = 0.7;
/// A playout that is this long counts as a tie.
const LONGEST_PLAYOUT: usize = 1000;

/// A game that can guess at what a player cannot see. That is all that [`SearchBot`] needs.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// let view = new_race().view(0);
/// let guess = Race.sample(&view, ANN, &mut Random::from_number(1));
/// assert_eq!(Race.view(&guess, Viewer::Player(ANN)), view);
/// assert_eq!(Race.players(&guess), [ANN, BOB]);
/// ```
pub trait Sample: Game<Action: PartialEq> {
    /// Any state that would give `me` this view, drawn at random.
    fn sample(&self, view: &Self::View, me: Seated, random: &mut Random) -> Self::State;

    fn players(&self, state: &Self::State) -> Vec<Seated>;
}

/// A bot that searches for winning moves in any game that implements [`Sample`]. It tries only the least amount
/// of a range, and assumes that no timer fires.
///
/// ```
/// # use parlor_core::{doc_example::*, testkit::*, *};
/// // In a race to 6, only adding 2 wins against every reply.
/// let play = Play::start(&Race, &Options { target: 6 }, 2, 1);
/// let legal = play.legal(0);
/// let turn = Turn::new(&Race, play.state(), ANN, &legal);
/// assert_eq!(SearchBot::new(500).choose(&turn, &mut Random::from_number(1)), Some(Action::Add { amount: 2 }));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SearchBot {
    playouts: u32,
}

struct Node<A> {
    /// The move that leads here. The root has none.
    step: Option<(Seated, A)>,
    children: Vec<usize>,
    visits: f64,
    /// How often the move was legal when its parent was reached.
    times_legal: f64,
    reward: f64,
}

struct Search<'a, G: Sample> {
    game: &'a G,
    me: Seated,
    nodes: Vec<Node<G::Action>>,
    offers: Offers<G::Action>,
    path: Vec<usize>,
}

impl SearchBot {
    /// More playouts for each move make it stronger and slower.
    pub fn new(playouts: u32) -> Self {
        Self { playouts }
    }
}

impl<G: Sample> Bot<G> for SearchBot {
    fn choose(&mut self, turn: &Turn<'_, G>, random: &mut Random) -> Option<G::Action> {
        let (game, me, view) = (turn.game(), turn.me(), turn.view());
        let mut search =
            Search { game, me, nodes: vec![Node::new(None)], offers: Offers::default(), path: Vec::new() };
        let mut table =
            Table::new(game.sample(&view, me, random), Random::from_number(random.below(!0).into()));
        for _ in 0..if turn.legal().awaited().count() > 1 { self.playouts } else { 0 } {
            *table.state_mut() = game.sample(&view, me, random);
            search.play_out(&mut table, random);
        }
        let visits = |action| search.child(0, me, action).map_or(0.0, |child| search.nodes[child].visits);
        let actions = turn.legal().awaited().map(|offer| &offer.action);
        actions.max_by(|one, other| visits(one).total_cmp(&visits(other))).cloned()
    }
}

impl<G: Sample> Search<'_, G> {
    fn play_out(&mut self, table: &mut Table<G>, random: &mut Random) {
        let players = self.game.players(table.state());
        let mut next = players.iter().position(|player| *player == self.me).unwrap_or(0);
        let (mut position, mut winners) = (Some(0), Vec::new());
        self.path.clear();
        for _ in 0..LONGEST_PLAYOUT {
            let Some(mover) = self.find_mover(table.state(), &players, next) else { break };
            let action = match position {
                Some(parent) => {
                    let child = self.descend(parent, players[mover], random);
                    self.path.push(child);
                    position = (self.nodes[child].visits > 0.0).then_some(child);
                    self.nodes[child].step.as_ref().map(|(_, action)| action.clone())
                }
                None => self.offers.pick(random).cloned(),
            };
            let input = action.map(|action| Input::Act(players[mover], action));
            if input.is_none_or(|input| table.play(self.game, input, Timestamp(0)).is_err()) {
                break;
            }
            if let Some(seats) = table.winners() {
                winners.extend_from_slice(seats);
                break;
            }
            next = mover + 1;
        }
        self.reward(&winners, players.len());
    }

    /// Finds the first player, from `next` on, for whom the game is waiting. Their moves are left in `offers`.
    fn find_mover(&mut self, state: &G::State, players: &[Seated], next: usize) -> Option<usize> {
        (next..next + players.len()).map(|index| index % players.len()).find(|index| {
            self.offers.clear();
            self.game.legal(state, players[*index], &mut self.offers);
            self.offers.awaited().next().is_some()
        })
    }

    /// A move that has not been tried, or else the most promising of those that are legal in this sample.
    fn descend(&mut self, parent: usize, mover: Seated, random: &mut Random) -> usize {
        let (mut tried, mut untried) = (Vec::new(), Vec::new());
        for offer in self.offers.awaited() {
            match self.child(parent, mover, &offer.action) {
                Some(child) => tried.push(child),
                None => untried.push(&offer.action),
            }
        }
        tried.iter().for_each(|child| self.nodes[*child].times_legal += 1.0);
        if let Some(action) = random.pick(&untried) {
            let child = self.nodes.len();
            self.nodes.push(Node::new(Some((mover, (*action).clone()))));
            self.nodes[parent].children.push(child);
            return child;
        }
        let upper_bound = |child: &usize| self.nodes[*child].upper_bound();
        tried
            .into_iter()
            .max_by(|one, other| upper_bound(one).total_cmp(&upper_bound(other)))
            .unwrap_or(parent)
    }

    fn child(&self, parent: usize, mover: Seated, action: &G::Action) -> Option<usize> {
        let is_this_move = |child: &usize| {
            self.nodes[*child].step.as_ref().is_some_and(|it| it.0 == mover && it.1 == *action)
        };
        self.nodes[parent].children.iter().copied().find(is_this_move)
    }

    fn reward(&mut self, winners: &[Seat], players: usize) {
        for &index in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1.0;
            node.reward += match &node.step {
                _ if winners.is_empty() => 1.0 / players as f64,
                Some((mover, _)) if winners.contains(&mover.seat) => 1.0,
                _ => 0.0,
            };
        }
    }
}

impl<A> Node<A> {
    fn new(step: Option<(Seated, A)>) -> Self {
        Self { step, children: Vec::new(), visits: 0.0, times_legal: 1.0, reward: 0.0 }
    }

    fn upper_bound(&self) -> f64 {
        self.reward / self.visits + EXPLORATION * (self.times_legal.ln() / self.visits).sqrt()
    }
}
