//! The routes behind the page `/admin` and the command `parlor admin`.

mod access;
mod backups;
mod games;
mod people;
mod server;

use super::openapi::Routes;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .post("/admin/claim", access::claim, "claimAdmin", "Become the first admin, with the printed code")
        .get("/admin/status", server::status, "adminStatus", "The load, the disk and the stopped rooms")
        .get("/admin/log", server::log, "adminLog", "A page of what admins have done")
        .post(
            "/admin/registration",
            server::set_registration,
            "setRegistration",
            "Open or close registration",
        )
        .get("/admin/rooms", people::rooms, "openRooms", "A page of the unfinished rooms")
        .post("/admin/rooms/{room}/close", people::close, "closeRoom", "End a room")
        .get("/admin/users", people::users, "users", "A page of the guests and accounts")
        .post(
            "/admin/users/{user}/ban",
            people::ban,
            "ban",
            "Shut a user out, and take them from their rooms",
        )
        .post("/admin/users/{user}/unban", people::unban, "unban", "Let a banned user back in")
        .post(
            "/admin/users/{user}/reset-password",
            people::reset,
            "resetPassword",
            "Give an account a new password",
        )
        .post("/admin/users/{user}/erase", people::erase, "erase", "Delete a user's personal data")
        .post(
            "/admin/users/{user}/role",
            people::set_role,
            "setRole",
            "Make an account an admin, or no longer one",
        )
        .get("/admin/games", games::list, "uploadedGames", "The games that were uploaded")
        .post("/admin/games", games::upload, "uploadGame", "Add a game in JavaScript, or update it")
        .post("/admin/games/{game}/remove", games::remove, "removeGame", "Stop offering an uploaded game")
        .get("/admin/backups", backups::list, "backups", "The backups, and their schedule")
        .post("/admin/backups", backups::make, "backUp", "Make a backup now")
        .post(
            "/admin/backup-schedule",
            backups::schedule,
            "scheduleBackups",
            "Set how often, and how many are kept",
        )
        .get("/admin/backups/{name}", backups::download, "downloadBackup", "One backup, as a SQLite file")
}
