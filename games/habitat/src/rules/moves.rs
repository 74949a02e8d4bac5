//! What a player may do. `decide` and `list` must agree.

use parlor_core::{Context, Offers, Rejection, Seat};

use super::State;
use crate::puzzle::{Opening, Space, Spaces};
use crate::{Action, Colour, Event, Habitat, Kind, Presence, Spot, Timer, Wait};

pub(super) fn decide(
    state: &State,
    seat: Seat,
    action: Action,
    context: &mut Context<Habitat>,
) -> Result<(), Rejection> {
    let board = &state.board;
    let event = match (action, board.waiting.filter(|wait| wait.seat() == seat)) {
        (Action::Return, _) if state.presence(seat) == Presence::Absent => {
            super::come_back(state, seat, context);
            return Ok(());
        }
        (Action::Return, _) => return Err(Rejection::forbidden("not_absent", "You are not being skipped.")),
        (Action::Extend, _) => return extend(state, seat, context),
        (Action::Open { clues }, _) => open(state, seat, clues)?,
        (Action::Question { seat: target, space, clue }, Some(Wait::Move { .. })) => {
            question(state, seat, target, space, clue)?
        }
        (Action::Search(spot), Some(Wait::Move { .. })) => return search(state, seat, spot, context),
        (Action::Cube(spot), Some(Wait::Token { kind: Kind::Cube, .. })) => {
            place(state, seat, Kind::Cube, spot)?
        }
        (Action::Disc(spot), Some(Wait::Token { kind: Kind::Disc, .. })) => {
            place(state, seat, Kind::Disc, spot)?
        }
        (Action::NoSpace, Some(Wait::Token { kind, .. })) if state.keepers.is_sealed() => {
            Event::PlacedNone { seat, kind }
        }
        (Action::Answer { space, clue, fits }, Some(asked))
            if asked == (Wait::Answer { seat, clue, space }) =>
        {
            context.cancel_timer(Timer::Keeper);
            Event::Placed(board.token(
                Colour { seat, clue },
                if fits { Kind::Disc } else { Kind::Cube },
                space,
            ))
        }
        (_, waiting) => return Err(not_now(waiting)),
    };
    context.announce(event);
    Ok(())
}

pub(super) fn list(state: &State, seat: Seat, offers: &mut Offers<Action>) {
    let board = &state.board;
    let mut add_each = |spaces: Spaces, colour, action: &dyn Fn(Spot) -> Action| {
        spaces.iter().for_each(|space| offers.add(action(Spot::new(space, board.label(colour)))));
    };
    match board.waiting.filter(|wait| wait.seat() == seat) {
        Some(Wait::Move { .. }) => {
            for colour in
                board.seats.iter().filter(|other| **other != seat).flat_map(|other| board.colours_of(*other))
            {
                add_each(board.free_for(colour), colour, &|Spot { space, clue }| Action::Question {
                    seat: colour.seat,
                    space,
                    clue,
                });
            }
            board
                .colours_of(seat)
                .for_each(|colour| add_each(board.open() & searchable(state, seat), colour, &Action::Search));
        }
        Some(Wait::Token { kind, .. }) => {
            for colour in board.colours_owing(seat, kind) {
                let spaces = board.free_for(colour) & state.keepers.permits(board, colour, kind);
                add_each(spaces, colour, &if kind == Kind::Cube { Action::Cube } else { Action::Disc });
            }
            if state.keepers.is_sealed() {
                offers.add(Action::NoSpace);
            }
        }
        Some(Wait::Answer { clue, space, .. }) => {
            [true, false].into_iter().for_each(|fits| offers.add(Action::Answer { space, clue, fits }))
        }
        None if state.must_open(seat) => offers.add(Action::Open { clues: Vec::new() }),
        None => {}
    }
    if state.presence(seat) == Presence::Absent {
        offers.add_optional(Action::Return);
    }
    if state.extended_seconds().is_some() && state.may_act_as_host(seat) {
        offers.add_optional(Action::Extend);
    }
}

fn extend(state: &State, seat: Seat, context: &mut Context<Habitat>) -> Result<(), Rejection> {
    let Some(seconds) = state.extended_seconds() else {
        return Err(Rejection::forbidden("not_now", "The game is not waiting for a keeper."));
    };
    if !state.may_act_as_host(seat) {
        return Err(Rejection::forbidden("not_host", "Only the host can give a keeper more time."));
    }
    context.set_timer(Timer::Keeper, super::seconds(seconds));
    context.announce(Event::Extended { seat, seconds });
    Ok(())
}

fn question(
    state: &State,
    seat: Seat,
    target: Seat,
    space: Space,
    clue: Option<u8>,
) -> Result<Event, Rejection> {
    if target == seat || !state.board.seats.contains(&target) {
        return Err(Rejection::forbidden("no_such_opponent", "A question goes to another player."));
    }
    let target = colour(state, target, clue)?;
    check_free(state, target, space, "They already have a token")?;
    Ok(Event::Questioned { seat, target, space })
}

/// With two clues, the space must fit both, and gets a disc of each.
fn search(
    state: &State,
    seat: Seat,
    Spot { space, clue }: Spot,
    context: &mut Context<Habitat>,
) -> Result<(), Rejection> {
    let (board, by) = (&state.board, colour(state, seat, clue)?);
    check_open(state, space)?;
    if !searchable(state, seat).contains(space) {
        return Err(Rejection::forbidden(
            "against_clue",
            format!("Your clue rules out {space}, so you cannot search there."),
        )
        .with("space", space.to_string()));
    }
    context.announce(Event::Searched { by, space, repeated: !board.free_for(by).contains(space) });
    for colour in board.colours_of(seat).filter(|colour| board.free_for(*colour).contains(space)) {
        context.announce(Event::Placed(board.token(colour, Kind::Disc, space)));
    }
    Ok(())
}

fn place(state: &State, seat: Seat, kind: Kind, Spot { space, clue }: Spot) -> Result<Event, Rejection> {
    let (board, colour) = (&state.board, colour(state, seat, clue)?);
    if board.colours_owing(seat, kind).all(|owing| owing != colour) {
        return Err(Rejection::forbidden(
            "wrong_colour",
            "The disc must be for the clue that you searched with.",
        ));
    }
    check_free(state, colour, space, "You already have a token")?;
    if !state.keepers.permits(board, colour, kind).contains(space) {
        let (verb, token) = if kind == Kind::Cube { ("allows", "cube") } else { ("rules out", "disc") };
        return Err(Rejection::forbidden(
            "against_clue",
            format!("Your clue {verb} {space}, so your {token} cannot go there."),
        )
        .with("space", space.to_string()));
    }
    Ok(Event::Placed(board.token(colour, kind, space)))
}

fn open(state: &State, seat: Seat, openings: Vec<Opening>) -> Result<Event, Rejection> {
    if !state.must_open(seat) {
        return Err(Rejection::forbidden("not_now", "Clues are opened once, at the end of a sealed game."));
    }
    let committed = state
        .board
        .colours_of(seat)
        .map(|colour| state.keepers.commitments[state.board.index(colour)].clone());
    if !openings.is_empty() && !committed.eq(openings.iter().map(Opening::commitment)) {
        return Err(Rejection::forbidden(
            "wrong_opening",
            "Those are not the clues that were dealt to this seat.",
        ));
    }
    Ok(Event::Opened { seat, clues: openings.iter().map(|opening| opening.clue).collect() })
}

fn searchable(state: &State, seat: Seat) -> Spaces {
    state
        .board
        .colours_of(seat)
        .fold(Spaces::ALL, |spaces, colour| spaces & state.keepers.permits(&state.board, colour, Kind::Disc))
}

fn colour(state: &State, seat: Seat, clue: Option<u8>) -> Result<Colour, Rejection> {
    let found = state.board.colours_of(seat).find(|colour| colour.clue == clue.unwrap_or(0));
    found.ok_or_else(|| Rejection::forbidden("no_such_clue", "That player has no such clue."))
}

fn check_open(state: &State, space: Space) -> Result<(), Rejection> {
    if !state.board.open().contains(space) {
        return Err(Rejection::forbidden(
            "space_closed",
            format!("{space} has a cube on it, so it is closed."),
        )
        .with("space", space.to_string()));
    }
    Ok(())
}

fn check_free(state: &State, colour: Colour, space: Space, complaint: &str) -> Result<(), Rejection> {
    check_open(state, space)?;
    if !state.board.free_for(colour).contains(space) {
        return Err(Rejection::forbidden("token_there", format!("{complaint} on {space}."))
            .with("space", space.to_string()));
    }
    Ok(())
}

fn not_now(waiting: Option<Wait>) -> Rejection {
    let expected = match waiting {
        None => return Rejection::forbidden("out_of_turn", "It is not your turn."),
        Some(Wait::Move { .. }) => "You must question another player, or search.".to_owned(),
        Some(Wait::Token { kind: Kind::Cube, .. }) => {
            "You must put a cube on a space that your clue rules out.".to_owned()
        }
        Some(Wait::Token { kind: Kind::Disc, .. }) => {
            "You must put a disc on another space that your clue allows.".to_owned()
        }
        Some(Wait::Answer { space, .. }) => format!("Your keeper must say whether {space} fits your clue."),
    };
    Rejection::forbidden("not_now", expected)
}
