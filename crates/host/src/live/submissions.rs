//! Deciding what users have sent.

use parlor_core::{Audience, Player, Rejection, Seq};
use parlor_directory::wire::ChatMessage;
use parlor_directory::{Chats, projection};
use parlor_lobby::{Command, Role, Status, UserId};
use parlor_room::{AddressedEvent, Cause};
use parlor_service::AWAY;

use super::batch::Batch;
use super::room::LiveRoom;
use crate::api::{Submission, Written};
use crate::error::{HostError, ignore_refusal};

/// Each stays in the room's state, and adds to the cost of reading every record. Claims are bounded by the members.
const MOST_HAND_OVERS: usize = 500;

impl LiveRoom<'_> {
    pub(super) async fn decide_submissions(&mut self, batch: &mut Batch) -> Result<(), HostError> {
        for (user, submission) in std::mem::take(&mut self.callers.submissions) {
            let result = self.submit(&user, submission, batch).await;
            if result.as_ref().is_err_and(|error| error.is_retryable() && error.code() == AWAY) {
                self.clocks.hold();
            }
            ignore_refusal(result.clone())?;
            // A seat that has just come free goes to the waiting list before a later request can take it.
            self.fill_seats(batch).await?;
            let seated = self.room.lobby().member_of(&user).and_then(|member| member.seated());
            batch.results.push(result.map(|seq| Written { seq, seat: seated.map(|seated| seated.seat) }));
        }
        Ok(())
    }

    async fn submit(
        &mut self,
        user: &UserId,
        submission: Submission,
        batch: &mut Batch,
    ) -> Result<Seq, HostError> {
        match submission {
            Submission::Act { id, action, seen } => {
                let decided = self
                    .asker
                    .run(|answers| self.room.act(user, (&id, &action), seen, batch.now, answers))
                    .await?;
                Ok(self.keep(decided, batch))
            }
            Submission::Command(command) => {
                self.check_capacity(user, &command)?;
                self.presence_is_stale = true;
                self.decide(Cause::Command { by: user.clone(), command }, batch).await
            }
            Submission::SkipTimer => {
                self.room.reader(user)?;
                let none = || Rejection::conflict("no_timer", "No timer is running.");
                self.decide(Cause::Timer(self.clocks.next(batch.now).ok_or_else(none)?), batch).await
            }
            Submission::Close => self.decide(Cause::Abandon, batch).await,
            Submission::Say { id, text } => match id.as_ref().and_then(|id| self.room.find_message(user, id))
            {
                Some(seq) => Ok(seq),
                None => Box::pin(self.say(user, id, text, batch)).await,
            },
            Submission::Renew { removing } => Box::pin(self.renew(user, removing, batch)).await,
            Submission::Banned if self.room.lobby().status() == Status::Finished => Ok(self.room.seq()),
            Submission::Banned => {
                Box::pin(self.replace_invitation(
                    user,
                    |invite, code| Command::Banned { invite, code },
                    batch,
                ))
                .await
            }
        }
    }

    async fn say(
        &mut self,
        user: &UserId,
        id: Option<String>,
        text: String,
        batch: &mut Batch,
    ) -> Result<Seq, HostError> {
        let seq =
            self.decide(Cause::Command { by: user.clone(), command: Command::Say { id } }, batch).await?;
        let Some(player) = self.room.reader(user)?.player else { return Ok(seq) };
        let said = batch.records.last().and_then(|(_, record)| record.events.first());
        let readers = match said.map(AddressedEvent::parts) {
            Some((Audience::Group(readers), _)) => readers.clone(),
            _ => Vec::new(),
        };
        let (group, group_phrase) = self.room.chat_status(player).map(|it| (it.label, it.phrase)).unzip();
        let message =
            ChatMessage { seq, at: batch.now, player, text, group, group_phrase: group_phrase.flatten() };
        batch.values.extend(Chats::rows(self.id, user, message.clone(), readers));
        batch.chat.push(message);
        Ok(seq)
    }

    /// A removal renews the invitation only if it shuts a person out, and the game goes on without them.
    async fn renew(
        &mut self,
        user: &UserId,
        removing: Option<Player>,
        batch: &mut Batch,
    ) -> Result<Seq, HostError> {
        if let Some(player) = removing {
            let before = self.room.seq();
            let remove = Cause::Command { by: user.clone(), command: Command::Remove { player } };
            let (seq, lobby) = (self.decide(remove, batch).await?, self.room.lobby());
            let is_shut_out =
                lobby.member(player).is_some_and(|it| it.role == Role::Removed && it.user().is_some());
            if seq == before || !is_shut_out || lobby.status() == Status::Finished {
                return Ok(seq);
            }
        }
        self.room.lobby().check_door_control(user)?;
        self.replace_invitation(user, |invite, code| Command::Renew { invite, code }, batch).await
    }

    async fn replace_invitation(
        &mut self,
        user: &UserId,
        command: fn(String, String) -> Command,
        batch: &mut Batch,
    ) -> Result<Seq, HostError> {
        let (invitation, code) = self.shared.opener().invite_to(self.id.clone()).await?;
        batch.values.push(projection::spent_code(self.room.lobby()));
        self.decide(Cause::Command { by: user.clone(), command: command(invitation.invite, code) }, batch)
            .await
    }

    fn check_capacity(&self, user: &UserId, command: &Command) -> Result<(), Rejection> {
        let lobby = self.room.lobby();
        let admits = matches!(command, Command::AddBot { .. }) || lobby.member_of(user).is_none();
        if admits && lobby.members().len() >= self.shared.config.most_members {
            return Err(Rejection::conflict(
                "room_full",
                "This room has had as many visitors as it can hold.",
            ));
        }
        if matches!(command, Command::HandOver { .. }) && self.room.hand_overs().count() >= MOST_HAND_OVERS {
            let message = "Seats have changed hands as often as one room allows.";
            return Err(Rejection::conflict("too_many_hand_overs", message));
        }
        Ok(())
    }
}
