//! Deciding what users have sent.

use parlor_core::{Player, Rejection, Seq};
use parlor_lobby::{Command, Role, Status, UserId};

use super::writes::{Batch, ignore_refusal};
use super::{LiveRoom, Request, Submission, Written};
use crate::room::Cause;
use crate::wire::{ChatMessage, to_text};
use crate::{RoomError, keys, opening, service};

impl LiveRoom<'_> {
    pub(super) async fn decide_submissions(&mut self, batch: &mut Batch) -> Result<(), RoomError> {
        let mut submissions = Vec::new();
        for request in self.callers.requests.extract_if(.., |request| matches!(request, Request::Write(..))) {
            if let Request::Write(user, submission, writer) = request {
                self.callers.writers.push(writer);
                submissions.push((user, submission));
            }
        }
        for (user, submission) in submissions {
            let result = self.submit(&user, submission, batch).await;
            if result.as_ref().is_err_and(|error| error.is_passing() && error.code() == service::AWAY) {
                self.clocks.hold();
            }
            ignore_refusal(result.clone())?;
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
    ) -> Result<Seq, RoomError> {
        match submission {
            Submission::Act { id, action, seen } => {
                let decided = self.room.act(user, &id, &action, seen, batch.now).await?;
                Ok(self.keep(decided, batch))
            }
            Submission::Command(command) => {
                self.check_capacity(user, &command)?;
                self.presence_is_stale = true;
                self.decide(Cause::Command { by: user.clone(), command }, batch).await
            }
            Submission::Close => self.decide(Cause::Abandon, batch).await,
            Submission::Say(text) => self.say(user, None, text, batch).await,
            Submission::SayOnce { id, text } => match self.room.find_message(user, &id) {
                Some(seq) => Ok(seq),
                None => self.say(user, Some(id), text, batch).await,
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
    ) -> Result<Seq, RoomError> {
        let seq =
            self.decide(Cause::Command { by: user.clone(), command: Command::Say { id } }, batch).await?;
        let message =
            self.room.reader(user)?.player.map(|player| ChatMessage { seq, at: batch.now, player, text });
        batch.values.push((keys::chat(self.id, seq), message.map(|message| to_text(&message))));
        Ok(seq)
    }

    /// A removal renews the invitation only if it shuts a person out, and the game goes on without them.
    async fn renew(
        &mut self,
        user: &UserId,
        removing: Option<Player>,
        batch: &mut Batch,
    ) -> Result<Seq, RoomError> {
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
    ) -> Result<Seq, RoomError> {
        let (invite, code) = opening::renewal(self.registry, self.id).await?;
        batch.values.push((keys::code(&self.room.lobby().settings().code), None));
        self.decide(Cause::Command { by: user.clone(), command: command(invite, code) }, batch).await
    }

    fn check_capacity(&self, user: &UserId, command: &Command) -> Result<(), Rejection> {
        let lobby = self.room.lobby();
        let admits = matches!(command, Command::AddBot { .. }) || lobby.member_of(user).is_none();
        if admits && lobby.members().len() >= self.registry.config.most_members {
            return Err(Rejection::conflict(
                "room_full",
                "This room has had as many visitors as it can hold.",
            ));
        }
        Ok(())
    }
}
