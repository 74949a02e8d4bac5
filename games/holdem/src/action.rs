use parlor_core::Player;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Chips, Digest, Variant};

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
    /// When asked, at a table with dealer's choice.
    ChooseVariant {
        variant: Variant,
    },
    /// Show everyone the cards that would have come.
    RabbitHunt,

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
    /// Take a tournament's add-on.
    AddOn,
    /// Look at this table, or with null at the whole field. It is for those who are not playing.
    Watch {
        table: Option<u8>,
    },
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
    /// End the game after this many more hands.
    AnnounceLastHands {
        hands: u32,
    },
    CancelLastHands,
    /// Whether the next hand is a bomb pot.
    CallBombPot {
        on: bool,
    },
    /// Set a tournament's clock to this many minutes from its beginning.
    SetClock {
        minute: u32,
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
    /// It is asked between hands.
    Variant,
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
    /// `table` is set, here and below, in a room with several.
    Turn {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        table: Option<u8>,
    },
    NextHand {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        table: Option<u8>,
    },
    /// One player has all the chips. The tournament ends unless someone rebuys by then.
    LastRebuy,
    /// A tournament's clock. It runs in minutes, so that a pause or a restart loses less than one.
    Minute,
    /// Due at once after the host changes or leaves. Requests for chips go through if the host has no seat.
    ReviewRequests,
}
