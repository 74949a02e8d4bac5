//! A game's narration, its rules for chat and its result. They are stored as events of their own kind, which the room
//! folds, so they work alike for every kind of rules.

use parlor_core::{Audience, ChatRule, GameResult, Note, Phrase, Player, Rejection};
use parlor_lobby::{Lobby, Status};
use serde::{Deserialize, Serialize};

use crate::json::to_json;
use crate::record::{AddressedEvent, Record};
use crate::wire::{ChatStatus, NoteEvent};

/// What stands after the notes so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    chat: Vec<(Player, ChatRule)>,
    pub(crate) result: Option<Box<GameResult>>,
}

impl Notes {
    /// Adds the notes of one input to its record. A rule for chat that is in force already adds nothing.
    pub fn add(&self, notes: impl IntoIterator<Item = Note>, record: &mut Record) {
        // An earlier input of the same record may have changed a rule.
        let mut now = None::<Self>;
        for note in notes {
            let mut push =
                |to, event: NoteEvent| record.events.push(AddressedEvent::Note(to, to_json(&event)));
            match note {
                Note::Narration(audience, text, phrase) => {
                    push(audience, NoteEvent::Narrated { text, phrase })
                }
                Note::Result(result) => push(Audience::All, NoteEvent::Result { result }),
                Note::Chat(player, rule) => {
                    let now = now.get_or_insert_with(|| self.after(record));
                    record.events.extend(now.change_chat(player, rule));
                }
            }
        }
    }

    fn after(&self, record: &Record) -> Self {
        let mut after = self.clone();
        after.fold(record);
        after
    }

    /// A player is not told who listens, nor when only that changes.
    fn change_chat(&mut self, player: Player, rule: Option<ChatRule>) -> Vec<AddressedEvent> {
        let mut events = Vec::new();
        let status = rule.as_ref().map(status);
        if status != self.chat_status(player) {
            events.push(AddressedEvent::Note(
                Audience::Only(player),
                to_json(&NoteEvent::ChatStatus { status }),
            ));
        }
        if rule.as_ref() != self.rule(player) {
            let event = NoteEvent::ChatRule { player, rule: rule.clone() };
            events.push(AddressedEvent::Note(Audience::Nobody, to_json(&event)));
            self.set_rule(player, rule);
        }
        events
    }

    fn set_rule(&mut self, player: Player, rule: Option<ChatRule>) {
        self.chat.retain(|(other, _)| *other != player);
        self.chat.extend(rule.map(|rule| (player, rule)));
    }

    pub(crate) fn fold(&mut self, record: &Record) {
        for event in &record.events {
            let AddressedEvent::Note(_, event) = event else { continue };
            match serde_json::from_str(event.get()) {
                Ok(NoteEvent::Result { result }) => self.result = Some(Box::new(result)),
                Ok(NoteEvent::ChatRule { player, rule }) => self.set_rule(player, rule),
                _ => {}
            }
        }
    }

    /// Only those who have a seat in a running game have a rule for their chat.
    pub(crate) fn follow(&mut self, lobby: &Lobby) {
        self.chat.retain(|(player, _)| lobby.status() == Status::Playing && lobby.seated(*player).is_some());
    }

    /// `None` while the player writes to everyone.
    pub(crate) fn chat_status(&self, player: Player) -> Option<ChatStatus> {
        self.rule(player).map(status)
    }

    /// Who reads what this player writes now.
    pub(crate) fn listeners(&self, player: Player) -> Result<Audience, Rejection> {
        match self.rule(player) {
            None => Ok(Audience::All),
            Some(ChatRule { listeners: Some(listeners), .. }) => {
                let others = listeners.iter().copied().filter(|listener| *listener != player);
                Ok(Audience::Group(others.chain([player]).collect()))
            }
            Some(closed) => Err(in_own_words("chat_closed", closed.label.clone(), closed.phrase.as_ref())),
        }
    }

    fn rule(&self, player: Player) -> Option<&ChatRule> {
        self.chat.iter().find(|(other, _)| *other == player).map(|(_, rule)| rule)
    }
}

/// A refusal that a game has worded itself.
pub fn in_own_words(code: &'static str, text: String, phrase: Option<&Phrase>) -> Rejection {
    let refusal = Rejection::forbidden(code, text);
    match phrase {
        Some(phrase) => refusal.with("phrase", serde_json::json!(phrase)),
        None => refusal,
    }
}

fn status(rule: &ChatRule) -> ChatStatus {
    ChatStatus { label: rule.label.clone(), open: rule.listeners.is_some(), phrase: rule.phrase.clone() }
}
