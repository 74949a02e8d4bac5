use parlor_core::{
    Bots, Context, Fork, Game, GameInfo, Input, Offers, Player, Rejection, Reports, Scoresheet, Seated,
    Seats, Simulation, Viewer,
};

use crate::seat_set::MOST_SEATS;
use crate::{Action, Event, Holdem, Options, Phase, State, Timer, View, flow, fork, hosting, requests};

impl Game for Holdem {
    type Options = Options;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = Timer;
    type View = View;

    fn info(&self) -> GameInfo {
        let info = GameInfo::new("holdem", "Texas hold'em", 2..=MOST_SEATS as u8).rules_version(2);
        info.joinable_after_start().spectators_act().seats_change()
    }

    fn seats(&self, options: &Options) -> Result<Seats, Rejection> {
        options.check().map(|()| 2..=options.seats * options.tables)
    }

    fn setup(&self, options: &Options, players: &[Seated]) -> State {
        State::new(options, players)
    }

    fn decide(
        &self,
        state: &State,
        input: Input<Action, Timer>,
        context: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        let in_unit = |refusal| requests::in_unit(state, refusal);
        match input {
            Input::Host(player) => hosting::note_change(state, Event::HostChanged { player }, context),
            Input::CoHost(player, co_host) => {
                hosting::note_change(state, Event::CoHostChanged { player, co_host }, context)
            }
            Input::Start | Input::Resume => flow::start(state, context),
            Input::Act(seated, action) => requests::act(state, seated, action, context).map_err(in_unit)?,
            Input::SpectatorAct(player, action) => {
                requests::act_as_spectator(state, player, action, context).map_err(in_unit)?
            }
            Input::Timer(timer) => flow::timer_fired(state, timer, context),
            Input::Joined(seated) => requests::join(state, seated, context)?,
            Input::Moved(from, to) => requests::change_seat(state, from, to, context)?,
            Input::Left(seated) => requests::leave(state, seated, context),
            Input::End => flow::end(state, context),
            _ => {}
        }
        Ok(())
    }

    fn proceed(&self, state: &State, context: &mut Context<Self>) {
        flow::proceed(state, context);
    }

    fn apply(&self, state: &mut State, event: &Event) {
        state.apply(event);
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(state, state.table_seen_by(viewer.player()), viewer)
    }

    fn spectator_view(&self, state: &State, spectator: Player) -> Option<View> {
        let table = state.table_seen_by(Some(spectator)).filter(|table| !table.is_public)?;
        Some(View::new(state, Some(table), Viewer::Spectator))
    }

    fn legal(&self, state: &State, player: Seated, offers: &mut Offers<Action>) {
        requests::list(state, player, offers);
    }

    fn spectator_legal(&self, state: &State, spectator: Player, offers: &mut Offers<Action>) {
        requests::list_for_spectator(state, spectator, offers);
    }

    fn may_await(&self, state: &State, player: Seated) -> bool {
        match (&state.field, state.place_of(player)) {
            (Some(field), _) if field.awaits_rebuys => true,
            (None, Some((table, _))) if table.phase != Phase::InHand => true,
            (_, place) => place.is_some_and(|(table, seated)| table.is_on_the_clock(seated)),
        }
    }

    /// Each turn has its own number. Off turn nothing goes stale, so a rebuy never races the others' bets.
    fn decision(&self, state: &State, player: Seated) -> u64 {
        let on_turn = state.place_of(player).filter(|(table, seated)| table.is_on_the_clock(*seated));
        on_turn.map_or(0, |(table, _)| table.turns_given << u8::BITS | u64::from(table.id()))
    }

    fn has_several_tables(&self, state: &State) -> bool {
        state.has_several_tables()
    }

    fn short_view(&self, state: &State, player: Seated) -> Option<View> {
        Some(View::without_standings(state, state.table_seen_by(Some(player.player)), Some(player).into()))
    }

    fn table_of(&self, state: &State, reader: Player) -> Option<u8> {
        state.table_seen_by(Some(reader))?.number
    }

    fn table_of_timer(&self, timer: &Timer) -> Option<u8> {
        if let Timer::Turn { table } | Timer::NextHand { table } = *timer { table } else { None }
    }

    fn current_options(&self, state: &State) -> Option<Options> {
        Some(state.current_options())
    }

    /// A new tournament begins at its first level, also after a fork that began at a later one.
    fn next_options(&self, options: &Options) -> Options {
        options.clone().at_first_level()
    }

    fn fork(&self, moment: &State, _end: &State) -> Option<Fork<Self>> {
        fork::at(moment)
    }

    fn scoresheet(&self, state: &State) -> Option<Scoresheet> {
        Some(crate::reports::scoresheet(state))
    }

    fn bots(&self) -> Bots<Self> {
        crate::bots::all()
    }

    /// A match is one hand. Nobody is there to check the deal, so the cards get no commitments.
    fn simulation(&self) -> Simulation<Self> {
        let hand = Simulation::default().options(Options { checkable_deals: false, ..Options::default() });
        let chips_won =
            |state: &State, seated: Seated| state.first().ledger.of(seated.player).map_or(0, |it| it.net());
        hand.ends_at_once().batch(500).score("chips a hand", chips_won)
    }

    fn reports(&self) -> Reports<Self> {
        crate::reports::all().in_parts(
            "deals.json",
            crate::reports::begins_hand,
            crate::deals::write_evidence,
        )
    }
}
