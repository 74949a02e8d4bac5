//! One table's state, and how events fold into it.

use parlor_core::{Audience, Player, Rejection, Seat, Seated};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ledger::{Account, Ledger};
use super::shoe::Shoe;
use crate::hand::Hand;
use crate::seat_set::{MOST_SEATS, SeatSet};
use crate::{Ahead, Board, Chips, Event, Options, Positions, Question, Stakes, Variant};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Table {
    pub options: Options,
    pub ledger: Ledger,
    pub shoe: Shoe,
    pub phase: Phase,
    pub stakes: Stakes,
    pub next_stakes: Option<Stakes>,
    pub paused: bool,
    pub is_on_break: bool,
    /// The game has been asked to end.
    pub last_hand: bool,
    /// How many more are dealt, once the host has said so.
    pub hands_left: Option<u32>,
    pub host: Option<Player>,
    pub co_hosts: Vec<Player>,
    /// Of the last hand that had blinds.
    pub last_positions: Option<Positions>,

    pub hand_number: u64,
    /// The hand in play, or else the last one.
    pub hand: Hand,
    /// The seat whose clock runs.
    pub on_the_clock: Option<Seat>,
    pub question: Question,
    pub in_time_bank: bool,
    pub turns_given: u64,
    pub ahead: [Option<Ahead>; MOST_SEATS],
    pub all_in_board: Option<u8>,
    pub(super) run_twice: Consent,

    pub next_variant: Variant,
    /// `None` when the next hand begins an orbit whose variant is settled.
    pub(super) hands_left_in_orbit: Option<u8>,
    pub(super) last_chooser: Option<Seat>,
    pub(super) hands_since_bomb_pot: u32,
    pub(super) bomb_pot_called: Option<bool>,
    pub(super) seven_deuce_is_paid: bool,
    /// For each board.
    pub would_have_come: [Board; 2],

    /// From 1, in a room with several tables. The fields below matter only there.
    pub number: Option<u8>,
    pub is_open: bool,
    /// It is the only open table, so everyone looks at it.
    pub is_public: bool,
    /// Its players and its watchers, in the order in which they came.
    pub viewers: Vec<Player>,
    pub may_deal_in_round: bool,
    pause_has_ended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// For the host to resume, or for a second player who has chips and is not sitting out.
    Waiting,
    InHand,
    BetweenHands,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Consent {
    pub agreed: SeatSet,
    pub refused: bool,
}

impl Table {
    pub fn new(options: &Options, number: Option<u8>) -> Self {
        Self {
            options: options.clone(),
            ledger: Ledger::default(),
            shoe: Shoe::default(),
            phase: Phase::Waiting,
            stakes: options.stakes(),
            next_stakes: None,
            paused: false,
            is_on_break: false,
            last_hand: false,
            hands_left: None,
            host: None,
            co_hosts: Vec::new(),
            last_positions: None,
            hand_number: 0,
            hand: Hand::default(),
            on_the_clock: None,
            question: Question::Bet,
            in_time_bank: false,
            turns_given: 0,
            ahead: Default::default(),
            all_in_board: None,
            run_twice: Consent::default(),
            next_variant: options.variant,
            hands_left_in_orbit: None,
            last_chooser: None,
            hands_since_bomb_pot: 0,
            bomb_pot_called: None,
            seven_deuce_is_paid: false,
            would_have_come: Default::default(),
            number,
            is_open: number.is_none(),
            is_public: number.is_none(),
            viewers: Vec::new(),
            may_deal_in_round: false,
            pause_has_ended: false,
        }
    }

    /// Its number, which is 1 for a room's only table.
    pub fn id(&self) -> u8 {
        self.number.unwrap_or(1)
    }

    #[inline]
    pub fn audience(&self) -> Audience {
        if self.is_public { Audience::All } else { Audience::Group(self.viewers.clone()) }
    }

    pub fn players(&self) -> usize {
        self.ledger.seated().count()
    }

    /// Whether it would deal now, if nothing held it back.
    pub fn is_ready(&self) -> bool {
        self.phase == Phase::Waiting || self.pause_has_ended
    }

    pub fn is_last_hand(&self) -> bool {
        self.last_hand || self.hands_left == Some(0)
    }

    /// Everyone gets up. The shoe and the count of hands stay, in case it opens again.
    pub fn close(&mut self) {
        SeatSet::ALL.iter().for_each(|seat| self.ledger.unseat(seat));
        (self.phase, self.hand, self.would_have_come) = (Phase::Waiting, Hand::default(), Default::default());
        (self.last_positions, self.on_the_clock, self.all_in_board) = (None, None, None);
        (self.is_open, self.pause_has_ended, self.viewers) = (false, false, Vec::new());
    }

    /// The player's chips in the hand in play.
    pub fn in_pot(&self, player: Player) -> Chips {
        let seat = self.hand_seat(player).filter(|_| self.phase == Phase::InHand);
        seat.map_or(Chips::ZERO, |seat| self.hand.paid(seat))
    }

    /// Whether this player was dealt in at this seat. Someone else may have been.
    pub fn holds_hand(&self, seated: Seated) -> bool {
        self.hand[seated.seat].player == Some(seated.player)
    }

    pub fn is_on_the_clock(&self, seated: Seated) -> bool {
        self.on_the_clock == Some(seated.seat)
            && (self.question == Question::Variant || self.holds_hand(seated))
    }

    /// The seat at which this player was dealt in. They may have left it.
    pub fn hand_seat(&self, player: Player) -> Option<Seat> {
        self.hand.dealt_in.iter().find(|&seat| self.hand[seat].player == Some(player))
    }

    /// The seat at which this player can still win a pot.
    pub fn live_seat(&self, player: Player) -> Option<Seat> {
        self.hand_seat(player).filter(|&seat| self.phase == Phase::InHand && self.hand.live.contains(seat))
    }

    /// A spectator who stands in as the host cannot act at the table, and a room of strangers has no host.
    pub fn host_can_act(&self) -> bool {
        let players = self.ledger.seated().map(|(_, account)| &account.player);
        players.chain(&self.co_hosts).any(|player| Some(*player) == self.host)
    }

    pub fn stakes_of_next_hand(&self) -> Stakes {
        self.next_stakes.unwrap_or(self.stakes)
    }

    pub(super) fn question_for(&self, seated: Seated) -> Option<Question> {
        self.is_on_the_clock(seated).then_some(self.question)
    }

    pub fn require_cash_game(&self) -> Result<(), Rejection> {
        match self.options.tournament {
            Some(_) => Err(Rejection::forbidden("tournament", "That is not possible in a tournament.")),
            None => Ok(()),
        }
    }

    pub fn apply(&mut self, event: &Event) {
        self.ledger.apply(event);
        self.shoe.apply(event);
        match *event {
            Event::HandStarted { .. } => self.start_hand(event),
            Event::ToAct { seat } => self.start_clock(seat, Question::Bet),
            Event::Asked { seat, question: Question::Variant } => {
                self.start_clock(seat, Question::Variant);
                (self.phase, self.pause_has_ended) = (Phase::Waiting, false);
            }
            Event::Asked { seat, question } => self.start_clock(seat, question),
            Event::VariantChosen { seat, variant, .. } => {
                (self.next_variant, self.last_chooser) = (variant, Some(seat));
                (self.hands_left_in_orbit, self.on_the_clock) = (None, None);
                (self.phase, self.pause_has_ended) = (Phase::Waiting, false);
            }
            Event::BombPotCalled { on } => self.bomb_pot_called = Some(on),
            Event::WouldHaveCome { ref cards, board } => {
                self.would_have_come[usize::from(board)].extend(cards.clone())
            }
            Event::SevenDeucePaid { from, to, amount } => {
                self.seven_deuce_is_paid = true;
                self.update_entrant(from, |account| account.stack -= amount);
                self.update_entrant(to, |account| account.stack += amount);
            }
            Event::TimeBankUsed { .. } => self.in_time_bank = true,
            Event::ChoseAhead { seat, choice } => self.ahead[seat.index()] = choice,
            Event::RunChosen { seat, twice } => {
                self.on_the_clock = None;
                self.run_twice.refused |= !twice;
                if twice {
                    self.run_twice.agreed = self.run_twice.agreed.with(seat);
                }
            }
            Event::SatDown { seat, player } => {
                self.ledger.sit_down(Seated { player, seat }, self.options.time_bank_seconds)
            }
            Event::StoodUp { seat, .. } => {
                self.ledger.stand_up(seat, self.hand_number);
                self.forget_choice_of_variant(seat);
            }
            Event::ChangedSeat { from, .. } => self.forget_choice_of_variant(from),
            Event::CoHostChanged { player, co_host } => {
                self.co_hosts.retain(|other| *other != player);
                self.co_hosts.extend(co_host.then_some(player));
            }
            Event::HostChanged { player } => self.host = Some(player),
            Event::Paused => self.paused = true,
            Event::Resumed => self.paused = false,
            Event::StakesSet { stakes } => self.next_stakes = Some(stakes),
            Event::BreakStarted => self.is_on_break = true,
            Event::BreakEnded => self.is_on_break = false,
            Event::PauseEnded => self.pause_has_ended = true,
            Event::Waiting => (self.phase, self.pause_has_ended) = (Phase::Waiting, false),
            Event::LastHands { hands } => self.hands_left = hands,
            Event::LastHand => self.last_hand = true,
            Event::CarriedOver { positions, stakes, .. } => {
                (self.last_positions, self.stakes) = (positions, stakes)
            }
            _ => self.apply_to_hand(event),
        }
    }

    /// For a seat whose player has gone.
    pub fn forget_choice_of_variant(&mut self, seat: Seat) {
        self.on_the_clock.take_if(|asked| *asked == seat && self.question == Question::Variant);
    }

    fn start_hand(&mut self, event: &Event) {
        let Event::HandStarted {
            hand,
            variant,
            positions,
            small_blind,
            big_blind,
            ante,
            ref players,
            bomb_pot,
            ..
        } = *event
        else {
            return;
        };
        (self.phase, self.hand_number) = (Phase::InHand, hand);
        (self.stakes, self.next_stakes) = (Stakes { small_blind, big_blind, ante }, None);
        self.hand = Hand::with_stakes(variant, positions, self.stakes, players).with_bomb_pot(bomb_pot);
        (self.ahead, self.all_in_board, self.run_twice, self.would_have_come) = Default::default();
        (self.bomb_pot_called, self.seven_deuce_is_paid, self.may_deal_in_round, self.pause_has_ended) =
            Default::default();
        self.hands_left = self.hands_left.map(|hands| hands.saturating_sub(1));
        if bomb_pot.is_some() {
            self.hands_since_bomb_pot = 0;
        } else {
            (self.last_positions, self.hands_since_bomb_pot) =
                (Some(positions), self.hands_since_bomb_pot + 1);
            self.hands_left_in_orbit =
                Some(self.hands_left_in_orbit.unwrap_or(players.len() as u8).saturating_sub(1));
        }
    }

    /// Changes the account of whoever was dealt in at this seat. They may have left it.
    fn update_entrant(&mut self, seat: Seat, change: impl FnOnce(&mut Account)) {
        self.hand[seat].player.and_then(|player| self.ledger.of_mut(player)).map(change);
    }

    fn apply_to_hand(&mut self, event: &Event) {
        let payer = event.moves_chips_of().map(|seat| (seat, self.hand[seat].stack));
        self.hand.apply(event);
        if let Some((seat, before)) = payer {
            let after = self.hand[seat].stack;
            self.update_entrant(seat, |account| account.stack = account.stack + after - before);
        }
        match *event {
            Event::Folded { seat, timed_out } | Event::Checked { seat, timed_out } => {
                self.note_move(seat, timed_out)
            }
            Event::Called { seat, .. } => self.note_move(seat, false),
            Event::Bet { seat, .. } | Event::Raised { seat, .. } => {
                self.note_move(seat, false);
                self.ahead = self.ahead.map(|choice| choice.filter(|choice| *choice != Ahead::Call));
            }
            Event::Shown { seat, .. } | Event::Mucked { seat } => {
                self.on_the_clock.take_if(|waited_for| *waited_for == seat);
                let hand = &self.hand;
                if self.phase == Phase::InHand && hand.shown == hand.live && !hand.board.is_full() {
                    self.all_in_board = Some(hand.board.len() as u8);
                }
            }
            Event::BoardDealt { .. } => self.ahead = Default::default(),
            Event::HandEnded => {
                (self.phase, self.on_the_clock, self.ahead) = (Phase::BetweenHands, None, Default::default());
                for seat in self.hand.dealt_in.iter() {
                    let account = self.hand[seat].player.and_then(|player| self.ledger.of_mut(player));
                    account.into_iter().for_each(|account| account.statistics.add(&self.hand, seat));
                }
            }
            _ => {}
        }
    }

    fn start_clock(&mut self, seat: Seat, question: Question) {
        (self.on_the_clock, self.question, self.in_time_bank) = (Some(seat), question, false);
        self.turns_given += 1;
    }

    fn note_move(&mut self, seat: Seat, timed_out: bool) {
        self.on_the_clock.take_if(|waited_for| *waited_for == seat);
        self.ahead[seat.index()] = None;
        self.ledger
            .update(seat, |it| it.timeouts = if timed_out { it.timeouts.saturating_add(1) } else { 0 });
    }
}
