use parlor_core::Player;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Chips, Digest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Fold,
    Check,
    Call,
    /// Also the first bet. `to` is the player's total on this street.
    Raise {
        to: Chips,
    },
    /// When asked at showdown, or freely once the hand is over.
    Show,
    Muck,
    RunItTwice,
    RunItOnce,

    /// `street` numbers the round of betting, so that a late click cannot act in the next one.
    CheckFoldAhead {
        street: u64,
    },
    /// Call this amount, or check if it is 0. A bet or raise cancels it.
    CallAhead {
        street: u64,
        amount: Chips,
    },
    CancelAhead,

    /// From the next hand.
    SitOut,
    /// Come back, posting any missed blind.
    SitIn,
    /// Come back when the big blind arrives.
    WaitForBlind,
    /// Straddle when next under the gun.
    Straddle {
        on: bool,
    },
    /// Take a new stack after losing the last.
    Rebuy,
    /// The chips arrive once the player is out of the hand.
    TopUp {
        amount: Chips,
    },
    /// Randomness to mix into that hand's shuffle.
    AddEntropy {
        hand: u64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        entropy: Option<Digest>,
    },

    Approve {
        player: Player,
    },
    Decline {
        player: Player,
    },
    /// Deal no new hand until `resume`.
    Pause,
    Resume,
    /// From the next hand. The small blind defaults to half the big one, and the ante stays.
    SetBlinds {
        big_blind: Chips,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        small_blind: Option<Chips>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        ante: Option<Chips>,
    },
    /// The difference counts as bought or cashed out, so no result changes.
    CorrectStack {
        player: Player,
        to: Chips,
    },
}

/// What the table is asking the player whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    #[default]
    Bet,
    ShowOrMuck,
    RunItTwice,
}

/// A move chosen ahead of turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ahead {
    CheckFold,
    Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timer {
    Turn,
    NextHand,
    /// A tournament's clock. It runs in minutes, so that a pause or a restart loses less than one.
    Minute,
    /// Due at once after the host changes or leaves. Requests for chips go through if the host has no seat.
    ReviewRequests,
}
