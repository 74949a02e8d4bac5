//! Clubs, and saved settings. Each request counts towards `work`, since its cost grows with the club.

use axum::Json;
use axum::http::StatusCode;
use parlor_club::{ClubChange, CsvFile, NewPayment, Selection, SettingsChange, SettingsList};
use parlor_directory::NightsCursor;
use parlor_directory::clubs::wire::{ClubBooks, ClubInvitation, ClubNights, ClubPreview, ClubView, OwnClubs};
use parlor_lobby::{ClubId, UserId};

use super::answers::{Answer, Report};
use super::extract::{Address, App, Body, Caller, MaybeCaller, Parameters, Segments};
use super::openapi::Routes;
use super::rooms::Page;
use crate::error::ApiError;
use crate::text;
use crate::wire::{Empty, Entry, JoinedClub, NewName, PaymentNumber};

type Club = Segments<ClubId>;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("/me/settings", own_settings, "mySettings", "The options that you saved, or used last")
        .post("/me/settings", save_own_settings, "saveMySettings", "Save or delete options for new rooms")
        .get("/me/clubs", own, "myClubs", "The clubs that you are in")
        .post("/clubs", create, "createClub", "Make a club, and be its admin")
        .get("/clubs/{club}", view, "club", "A club's link, seasons, settings and unfinished rooms")
        .post("/clubs/{club}/preview", preview, "previewClub", "A club's name, before joining")
        .post("/clubs/{club}/join", join, "joinClub", "Become a member, or ask to")
        .post("/clubs/{club}/changes", change, "changeClub", "Leave, or as an admin change the club")
        .post(
            "/clubs/{club}/settings",
            save_settings,
            "saveClubSettings",
            "As an admin, save or delete options",
        )
        .post("/clubs/{club}/delete", delete, "deleteClub", "As an admin, delete the club and its books")
        .get("/clubs/{club}/books", books, "clubBooks", "People, standings, balances and payments")
        .get("/clubs/{club}/nights", nights, "clubNights", "A page of the finished games")
        .get("/clubs/{club}/reports/{name}", report, "clubReport", "The books as a CSV file")
        .post("/clubs/{club}/payments", pay, "markPaid", "Mark a transfer as paid")
        .post("/clubs/{club}/payments/undo", undo_payment, "undoPayment", "Take a payment back")
}

async fn own_settings(app: App, caller: Caller) -> Answer<SettingsList> {
    let _turn = app.limits.work.turn(&caller.user).await?;
    Ok(Json(app.user_settings.of(&caller.user).await?))
}

async fn save_own_settings(
    app: App,
    Caller { user, .. }: Caller,
    Body(change): Body<SettingsChange>,
) -> Answer<SettingsList> {
    let change = checked(&app, change)?;
    write(&app, &user, app.user_settings.change(&user, &change)).await.map(Json)
}

async fn own(app: App, caller: Caller) -> Answer<OwnClubs> {
    let _turn = app.limits.work.turn(&caller.user).await?;
    Ok(Json(app.clubs.of_user(&caller.user).await?))
}

async fn create(
    app: App,
    Address(address): Address,
    caller: Caller,
    Body(body): Body<NewName>,
) -> Answer<ClubInvitation> {
    app.limits.new_rooms.spend(&caller.user)?;
    app.limits.new_rooms_per_address.spend(&address)?;
    Ok(Json(app.clubs.create(&caller.user, text::name(&body.name, app.limits.name_chars)?).await?))
}

async fn view(app: App, caller: Caller, Segments(club): Club) -> Answer<ClubView> {
    let _turn = app.limits.work.turn(&caller.user).await?;
    Ok(Json(app.clubs.view(&club, &caller.user).await?))
}

async fn preview(
    app: App,
    Address(address): Address,
    MaybeCaller(user): MaybeCaller,
    Segments(club): Club,
    Body(entry): Body<Entry>,
) -> Answer<ClubPreview> {
    app.limits.invitations.spend(&address)?;
    Ok(Json(app.clubs.preview(&club, user.as_ref(), entry.invite.as_deref()).await?))
}

async fn join(
    app: App,
    Address(address): Address,
    Caller { user, .. }: Caller,
    Segments(club): Club,
    Body(entry): Body<Entry>,
) -> Answer<JoinedClub> {
    app.limits.invitations.spend(&address)?;
    Ok(Json(JoinedClub {
        role: write(&app, &user, app.clubs.join(&club, &user, entry.invite.as_deref())).await?,
    }))
}

async fn change(
    app: App,
    Caller { user, .. }: Caller,
    Segments(club): Club,
    Body(mut change): Body<ClubChange>,
) -> Answer<Empty> {
    if let Some(name) = change.name_mut() {
        *name = text::name(name, app.limits.name_chars)?;
    }
    write(&app, &user, app.clubs.change(&club, &user, &change)).await.map(done)
}

async fn save_settings(
    app: App,
    Caller { user, .. }: Caller,
    Segments(club): Club,
    Body(change): Body<SettingsChange>,
) -> Answer<Empty> {
    if change.name.is_none() {
        return Err(ApiError::invalid("bad_name", "A club's settings need a name."));
    }
    let change = checked(&app, change)?;
    write(&app, &user, app.clubs.save_settings(&club, &user, &change)).await.map(done)
}

async fn delete(
    app: App,
    Caller { user, .. }: Caller,
    Segments(club): Club,
    _: Body<Empty>,
) -> Answer<Empty> {
    write(&app, &user, app.clubs.delete(&club, &user)).await.map(done)
}

async fn books(
    app: App,
    caller: Caller,
    Segments(club): Club,
    Parameters(selection): Parameters<Selection>,
) -> Answer<ClubBooks> {
    let (clubs, user) = (app.clubs.clone(), caller.user.clone());
    let read = async move { Ok(clubs.books(&club, &user, selection).await) };
    Ok(Json(app.limits.work.run(&caller.user, read).await??))
}

async fn nights(
    app: App,
    caller: Caller,
    Segments(club): Club,
    Parameters(page): Parameters<Page>,
) -> Answer<ClubNights> {
    let before = page.cursor(NightsCursor::parse)?;
    let _turn = app.limits.work.turn(&caller.user).await?;
    Ok(Json(app.clubs.nights(&club, &caller.user, before).await?))
}

async fn report(
    app: App,
    caller: Caller,
    Segments((club, name)): Segments<(ClubId, String)>,
    Parameters(selection): Parameters<Selection>,
) -> Result<Report, ApiError> {
    let message = "A club has standings.csv, nights.csv, balances.csv and payments.csv.";
    let file = CsvFile::named(&name)
        .ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "no_such_report", message))?;
    app.limits.reports.spend(&caller.user)?;
    let (clubs, user) = (app.clubs.clone(), caller.user.clone());
    let read = async move { Ok(clubs.csv(&club, &user, file, selection).await) };
    Ok(Report { name, body: app.limits.work.run(&caller.user, read).await??.into() })
}

async fn pay(
    app: App,
    Caller { user, .. }: Caller,
    Segments(club): Club,
    Body(payment): Body<NewPayment>,
) -> Answer<Empty> {
    write(&app, &user, app.clubs.pay(&club, &user, &payment)).await.map(done)
}

async fn undo_payment(
    app: App,
    Caller { user, .. }: Caller,
    Segments(club): Club,
    Body(body): Body<PaymentNumber>,
) -> Answer<Empty> {
    write(&app, &user, app.clubs.undo_payment(&club, &user, body.number)).await.map(done)
}

async fn write<T, E: Into<ApiError>>(
    app: &App,
    user: &UserId,
    change: impl Future<Output = Result<T, E>>,
) -> Result<T, ApiError> {
    app.limits.club_changes.spend(user)?;
    let _turn = app.limits.work.turn(user).await?;
    change.await.map_err(Into::into)
}

/// Settings of a game that the server no longer has can still be deleted.
fn checked(app: &App, mut change: SettingsChange) -> Result<SettingsChange, ApiError> {
    if change.options.is_some() && !app.node.games().iter().any(|game| game.id == change.game) {
        return Err(ApiError::invalid("no_such_game", "This server has no such game."));
    }
    change.name = change.name.map(|name| text::name(&name, app.limits.name_chars)).transpose()?;
    Ok(change)
}

fn done((): ()) -> Json<Empty> {
    Json(Empty {})
}
