//! Every table. Each gives its pattern, then its fate when a user is erased, then its fate when a room is deleted.

use parlor_club::{Club, Night, Payment, SettingsList};
use parlor_core::{Seq, Timestamp};
use parlor_lobby::{ClubId, Invitation, Listing, Outcome, RoomId, UserId, Vacancy};

use crate::key::{Day, Inverted, Number};
use crate::rows::{
    Account, AdminAction, BackupSchedule, DeviceOffer, FileIndex, Message, PastPlayers, Registration,
    RoomSummary, RunningRoom, Team, TokenHash, TokenOwner,
};
use crate::table::Fate::{Deleted, DeletedAtFinish, DeletedLast, DeletedWith, Kept, Unrelated};
use crate::table::{Declaration, Fate, KeyedTable as Keyed};

const ONLY_AN_ID: Fate = Kept("It holds only the user's id, which the records hold too.");
const SCORES_STAY: Fate = Kept("A leaderboard keeps a deleted room's score, until a rebuild.");
const BOOKS_STAY: Fate = Kept("A club's books outlast its rooms.");

macro_rules! tables {
    ($($(#[$doc:meta])* $name:ident<$key:ty, $value:ty> = $table:expr;)*) => {
        $($(#[$doc])* pub const $name: Keyed<$key, $value> = $table;)*

        pub const ALL: &[Declaration] = &[$($name.declaration),*];
    };
}

tables! {
    /// Display names. A user without one has been erased, and rooms add nothing more to their lists.
    NAMES<UserId, String> = Keyed::new("name/{user}", Deleted, Unrelated);
    /// When a guest was made, until they first enter a room or make an account.
    UNUSED_GUESTS<UserId, Timestamp> = Keyed::new("unused/{user}", Deleted, Unrelated);
    BANS<UserId, ()> = Keyed::new("banned/{user}", DeletedLast, Unrelated);
    ACCOUNTS<String, Account> = Keyed::new("account/{username}", DeletedWith("username/{user}"), Unrelated);
    USERNAMES<UserId, String> = Keyed::new("username/{user}", Deleted, Unrelated)
        .with_dependents(|key, value| Some(vec![ACCOUNTS.delete(&USERNAMES.read(key, value)?.1)]));

    TOKENS<TokenHash, TokenOwner> = Keyed::new("token/{token}", DeletedWith("tokens/{user}/{token}"), Unrelated);
    LAST_USES<TokenHash, Timestamp> = Keyed::new("last-used/token/{token}", DeletedWith("tokens/{user}/{token}"), Unrelated);
    TOKENS_BY_USER<(UserId, TokenHash), ()> = Keyed::new("tokens/{user}/{token}", Deleted, Unrelated)
        .with_dependents(|key, value| {
            let ((_, token), ()) = TOKENS_BY_USER.read(key, value)?;
            Some(vec![TOKENS.delete(&token), LAST_USES.delete(&token)])
        });
    DEVICE_CODES<TokenHash, DeviceOffer> = Keyed::new("device-code/{code}", Unrelated, Unrelated);
    /// With the time at which the code would have expired.
    USED_DEVICE_CODES<TokenHash, Timestamp> = Keyed::new("used-device-code/{code}", Unrelated, Unrelated);

    CHAT<(RoomId, Seq), Message> = Keyed::new("chat/{room}/{seq}", DeletedWith("said/{user}/{room}/{seq}"), Deleted)
        .erasable()
        .with_dependents(|key, value| {
            let ((room, seq), message) = CHAT.read(key, value)?;
            Some(vec![CHAT_BY_USER.delete(&(message.user?, room, seq))])
        });
    CHAT_BY_USER<(UserId, RoomId, Seq), ()> = Keyed::new("said/{user}/{room}/{seq}", Deleted, DeletedWith("chat/{room}/{seq}"))
        .erasable()
        .with_dependents(|key, value| {
            let ((_, room, seq), ()) = CHAT_BY_USER.read(key, value)?;
            Some(vec![CHAT.delete(&(room, seq))])
        });

    /// The short codes of unfinished rooms.
    CODES<String, Invitation> = Keyed::new("code/{code}", Unrelated, DeletedAtFinish).rebuilt();
    /// The public list.
    LISTED<RoomId, Listing> = Keyed::new("listed/{room}", ONLY_AN_ID, DeletedAtFinish).rebuilt();
    /// Matchmade rooms that want players.
    VACANCIES<(String, RoomId), Vacancy> = Keyed::new("vacancy/{game}/{room}", Unrelated, DeletedAtFinish).rebuilt();
    /// What its members' own lists show of an unfinished room.
    SUMMARIES<RoomId, RoomSummary> = Keyed::new("summary/{room}", ONLY_AN_ID, DeletedAtFinish).rebuilt();
    /// The unfinished rooms that a user is in.
    OPEN_ROOMS<(UserId, RoomId), ()> = Keyed::new("open/{user}/{room}", Deleted, DeletedAtFinish).rebuilt();
    /// The unfinished rooms that a user was in, and whose invitations they know.
    LEFT_ROOMS<(UserId, RoomId), ()> = Keyed::new("left/{user}/{room}", Deleted, DeletedAtFinish).rebuilt();

    /// The greatest keys are the oldest rooms, which retention deletes first.
    FINISHED<(Inverted, RoomId), PastPlayers> = Keyed::new("finished/{finished_at}/{room}", ONLY_AN_ID, DeletedLast)
        .rebuilt()
        .with_dependents(|key, value| {
            let ((at, room), PastPlayers(users)) = FINISHED.read(key, value)?;
            Some(users.into_iter().map(|user| PAST_GAMES.delete(&(user, at, room.clone()))).collect())
        });
    /// The smallest keys are a user's newest games.
    PAST_GAMES<(UserId, Inverted, RoomId), Outcome> =
        Keyed::new("played/{user}/{finished_at}/{room}", Deleted, DeletedWith("finished/{finished_at}/{room}")).rebuilt();

    /// The greatest keys of a day are its best teams.
    TEAMS<(String, Day, String), Team> = Keyed::new("leaderboard/{game}/teams/{day}/{rank}", ONLY_AN_ID, SCORES_STAY).rebuilt();
    DAYS<(String, Day), u32> = Keyed::new("leaderboard/{game}/days/{day}", Unrelated, Unrelated).rebuilt();
    DAYS_BY_USER<(String, UserId, Day), u32> = Keyed::new("leaderboard/{game}/played/{user}/{day}", Deleted, Unrelated).rebuilt();

    USER_SETTINGS<UserId, SettingsList> = Keyed::new("settings/{user}", Deleted, Unrelated);

    CLUBS<ClubId, Club> = Keyed::new("club/{club}", ONLY_AN_ID, BOOKS_STAY);
    /// The clubs that a user is in, or has asked to join.
    CLUBS_BY_USER<(UserId, ClubId), ()> = Keyed::new("clubs/{user}/{club}", Deleted, Unrelated);
    CLUB_ROOMS<(ClubId, RoomId), RunningRoom> = Keyed::new("club-room/{club}/{room}", ONLY_AN_ID, DeletedAtFinish).rebuilt();
    /// Written once, with the record that finishes the room. A rebuild leaves them, since their rooms may be gone.
    CLUB_NIGHTS<(ClubId, Inverted, RoomId), Night> = Keyed::new("club-night/{club}/{finished_at}/{room}", ONLY_AN_ID, BOOKS_STAY);
    CLUB_PAYMENTS<(ClubId, Number), Payment> = Keyed::new("club-payment/{club}/{number}", ONLY_AN_ID, Unrelated);

    /// The rules of a game in JavaScript, from when the first room is made with that version.
    SCRIPTS<String, String> = Keyed::new("script/{version}", Unrelated, Unrelated);
    /// Written last, so it shows that the whole version is stored.
    SCRIPT_INDEXES<String, FileIndex> = Keyed::new("script-index/{version}", Unrelated, Unrelated);
    /// In Base64. Versions share the files that are the same.
    SCRIPT_FILES<String, String> = Keyed::new("script-file/{hash}", Unrelated, Unrelated);
    /// The version of each game that an admin has uploaded.
    UPLOADS<String, String> = Keyed::new("upload/{game}", Unrelated, Unrelated);

    ADMINS<UserId, ()> = Keyed::new("admin/{user}", Deleted, Unrelated);
    /// The smallest keys are the newest.
    ADMIN_LOG<(Inverted, String), AdminAction> =
        Keyed::new("admin-log/{at}/{id}", ONLY_AN_ID, Kept("The log outlasts the rooms that it names."));
    REGISTRATION<(), Registration> = Keyed::new("registration", Unrelated, Unrelated);
    BACKUP_SCHEDULE<(), BackupSchedule> = Keyed::new("backup-schedule", Unrelated, Unrelated);

    /// The daily boards follow from it. It is made once, so a restart does not change today's.
    DAILY_SECRET<(), String> = Keyed::new("secret/daily", Unrelated, Unrelated);
    /// Present once the values that format 1 lacks have been added.
    UPGRADED<(), ()> = Keyed::new("upgraded/2", Unrelated, Unrelated);
    /// An import's first write. Its last is to delete this.
    UNFINISHED_IMPORT<(), ()> = Keyed::new("import/unfinished", Unrelated, Unrelated).not_exported();
    /// Written and deleted in one step, to learn whether the store takes writes.
    PROBE<(), ()> = Keyed::new("probe", Unrelated, Unrelated).not_exported();
}

/// `None` for a key that this release does not know.
pub fn declaration_of(key: &str) -> Option<&'static Declaration> {
    ALL.iter().find(|table| table.has_key(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fate_can_be_carried_out() {
        for table in ALL {
            let fates = |table: &Declaration| [table.on_erase, table.on_room_deletion];
            for (side, owner) in ["{user}", "{room}"].into_iter().enumerate() {
                let is_sound = match fates(table)[side] {
                    Unrelated => !table.pattern.contains(owner),
                    Deleted | DeletedLast => table.pattern.contains(owner),
                    DeletedWith(other) => ALL
                        .iter()
                        .any(|it| it.pattern == other && matches!(fates(it)[side], Deleted | DeletedLast)),
                    DeletedAtFinish => owner == "{room}",
                    Kept(_) => true,
                };
                assert!(is_sound, "{} for its {owner}", table.pattern);
            }
        }
    }

    #[test]
    fn no_key_fits_two_tables_and_the_manual_lists_each() {
        for table in ALL {
            assert_eq!(
                ALL.iter().filter(|other| other.has_key(table.pattern)).count(),
                1,
                "{}",
                table.pattern
            );
            let listed = format!("`{}`", table.pattern);
            assert!(include_str!("../../../docs/storage.md").contains(&listed), "{listed}");
        }
    }
}
