//! Drives the table's own `Hand` from a record, as the dealer does from a deck and the players.

use parlor_core::{Rejection, Seat};

use super::Fault;
use super::amount::Unit;
use super::known_cards::KnownCards;
use super::stakes::Stakes;
use super::step::{Cards, Step, label};
use crate::hand::Hand;
use crate::seat_set::SeatSet;
use crate::{Board, Event, HoleCards};

pub(crate) struct Replay {
    pub hand: Hand,
    unit: Unit,
    cards: KnownCards,
    /// Those who took their turn at the showdown, but did not show a whole hand.
    withheld: SeatSet,
    past_the_deal: bool,
    /// The board went on with no betting left, so every live hand is face up.
    face_up: bool,
}

impl Replay {
    pub fn new(stakes: &Stakes, unit: Unit) -> Self {
        let (hand, cards, withheld) = (stakes.posted(), KnownCards::new(stakes.variant), SeatSet::default());
        let mut replay = Self { hand, unit, cards, withheld, past_the_deal: false, face_up: false };
        replay.return_unmatched();
        replay
    }

    pub fn play(&mut self, step: &Step) -> Result<(), Fault> {
        if let Some(seat) = step.seat().filter(|&seat| !self.hand.dealt_in.contains(seat)) {
            return Err(Fault(format!("There is no {} in this hand.", label(seat))));
        }
        match *step {
            Step::Comment => return Ok(()),
            Step::DealHole(seat, ref cards) => return self.deal_hole(seat, cards),
            Step::DealBoard(ref cards) => self.deal_board(cards),
            Step::Fold(seat) => self.bet(seat, |_| Ok(Event::Folded { seat, timed_out: false })),
            Step::CheckOrCall(seat) if self.has_idle_check(seat) => Ok(()),
            Step::CheckOrCall(seat) => {
                self.bet(
                    seat,
                    |hand| if hand.to_call(seat).is_zero() { hand.check(seat) } else { hand.call(seat) },
                )
            }
            Step::RaiseTo(seat, total) => {
                let total = self.unit.chips(total)?;
                self.bet(seat, |hand| hand.raise(seat, total))
            }
            Step::Show(seat, ref cards) => self.show(seat, cards.as_ref()),
            Step::Muck(seat) => self.muck(seat),
        }?;
        self.past_the_deal = true;
        Ok(())
    }

    /// Awards the pots, if the record goes far enough to say who won them.
    pub fn finish(&mut self) -> bool {
        for seat in self.hand.contenders().iter() {
            if let Some(cards) = self.cards.whole_hand(seat).filter(|_| self.face_up) {
                self.hand.apply(&Event::Shown { seat, cards });
            }
        }
        let (hand, contenders) = (&self.hand, self.hand.contenders());
        let all_declared =
            contenders.iter().all(|seat| hand.shown.contains(seat) || self.withheld.contains(seat));
        let shown_down = hand.cards_due().is_none() && all_declared && hand.shown.len() > 0;
        let complete = hand.turn().is_none() && (contenders.len() == 1 || shown_down);
        if complete {
            self.hand.clone().award(|won| self.hand.apply(&won));
        }
        complete
    }

    fn deal_hole(&mut self, seat: Seat, cards: &Cards) -> Result<(), Fault> {
        if self.past_the_deal {
            return Err("Hole cards are dealt before anything else happens.".into());
        }
        self.cards.deal_hole(seat, cards)?;
        if let Some(cards) = self.cards.whole_hand(seat) {
            self.hand.apply(&Event::Dealt { seat, cards });
        }
        Ok(())
    }

    fn deal_board(&mut self, cards: &Cards) -> Result<(), Fault> {
        let due = self.hand.cards_due().filter(|_| self.hand.turn().is_none());
        match due.ok_or_else(|| self.out_of_turn())? {
            due if due == cards.len() => {}
            due => return Err(Fault(format!("The board takes {due} now, not {}.", cards.len()))),
        }
        let cards: Board =
            cards.iter().copied().collect::<Option<_>>().ok_or("Board cards must be known.")?;
        cards.iter().try_for_each(|&card| self.cards.take_from_deck(card))?;
        self.face_up = self.hand.able_to_bet.len() < 2;
        self.hand.apply(&Event::BoardDealt { cards });
        Ok(())
    }

    fn bet(
        &mut self,
        seat: Seat,
        decide: impl FnOnce(&Hand) -> Result<Event, Rejection>,
    ) -> Result<(), Fault> {
        if self.hand.turn() != Some(seat) {
            return Err(self.out_of_turn());
        }
        let event = decide(&self.hand).map_err(|rule| Fault(self.unit.reword(&rule.message)))?;
        self.hand.apply(&event);
        self.return_unmatched();
        Ok(())
    }

    /// Some rooms record a check by the last player with chips, whom our table does not ask.
    fn has_idle_check(&self, seat: Seat) -> bool {
        let hand = &self.hand;
        let alone = hand.able_to_bet.len() == 1 && hand.able_to_bet.contains(seat) && hand.live.len() > 1;
        alone && hand.turn().is_none() && hand[seat].last_move.is_none()
    }

    fn show(&mut self, seat: Seat, cards: Option<&Cards>) -> Result<(), Fault> {
        self.require_showdown()?;
        if let Some(cards) = cards {
            self.cards.show(seat, cards)?;
        }
        let in_full = |hand: &HoleCards| cards.is_none_or(|it| it.iter().flatten().count() == hand.len());
        match self.cards.whole_hand(seat).filter(in_full) {
            // A hand that is folded or mucked stays dead, whoever sees it.
            _ if !self.hand.contenders().contains(seat) => {}
            Some(cards) => self.hand.apply(&Event::Shown { seat, cards }),
            None if cards.is_none() => return Err("The cards that were dealt are unknown: name them.".into()),
            None => self.withheld = self.withheld.with(seat),
        }
        Ok(())
    }

    fn muck(&mut self, seat: Seat) -> Result<(), Fault> {
        self.require_showdown()?;
        // The last contender has already won, so their muck changes nothing.
        if self.hand.contenders().len() > 1 {
            if self.hand.shown.contains(seat) {
                return Err("A hand that has been shown cannot be mucked.".into());
            }
            self.hand.apply(&Event::Mucked { seat });
        }
        Ok(())
    }

    fn require_showdown(&self) -> Result<(), Fault> {
        if self.hand.turn().is_none() && self.hand.is_last_betting_round() {
            Ok(())
        } else {
            Err(self.out_of_turn())
        }
    }

    fn out_of_turn(&self) -> Fault {
        Fault(match (self.hand.turn(), self.hand.cards_due()) {
            (Some(seat), _) => format!("That is out of turn: {} is to act.", label(seat)),
            (None, Some(_)) => {
                "That is out of turn: the betting round is over, and the board comes next.".into()
            }
            (None, None) => "That is out of turn: the betting and the dealing are over.".into(),
        })
    }

    fn return_unmatched(&mut self) {
        if self.hand.turn().is_none()
            && let Some(returned) = self.hand.return_unmatched()
        {
            self.hand.apply(&returned);
        }
    }
}
