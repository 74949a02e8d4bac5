use parlor_core::{
    Bots, Context, Fork, Game, GameInfo, Input, Offers, Rejection, Reports, Score, Scoresheet, Seated, Seats,
    Simulation, Viewer,
};

use crate::seat_set::MOST_SEATS;
use crate::table::{dealer, fork, hosting, moves, seating};
use crate::{Action, Event, Holdem, Options, State, Timer, View};

impl Game for Holdem {
    type Options = Options;
    type State = State;
    type Action = Action;
    type Event = Event;
    type Timer = Timer;
    type View = View;

    fn info(&self) -> GameInfo {
        GameInfo::new("holdem", "Texas hold'em", 2..=MOST_SEATS as u8).rules_version(2).joinable_after_start()
    }

    fn seats(&self, options: &Options) -> Result<Seats, Rejection> {
        options.check().map(|()| 2..=options.seats)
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
        match input {
            Input::Host(player) => hosting::change_host(state, player, context),
            Input::Start | Input::Resume => dealer::open_table(state, context),
            Input::Act(seated, action) => moves::act(state, seated, action, context)?,
            Input::Timer(timer) => dealer::timer_fired(state, timer, context),
            Input::Joined(seated) => seating::join(state, seated, context)?,
            Input::Left(seated) => seating::leave(state, seated, context),
            Input::End => dealer::end_game(state, context),
            _ => {}
        }
        Ok(())
    }

    fn proceed(&self, state: &State, context: &mut Context<Self>) {
        dealer::proceed(state, context);
    }

    fn apply(&self, state: &mut State, event: &Event) {
        state.apply(event);
    }

    fn view(&self, state: &State, viewer: Viewer) -> View {
        View::new(state, viewer)
    }

    fn legal(&self, state: &State, player: Seated, offers: &mut Offers<Action>) {
        moves::list(state, player, offers);
    }

    /// Each turn has its own number. Off turn nothing goes stale, so a rebuy never races the others' bets.
    fn decision(&self, state: &State, player: Seated) -> u64 {
        if state.is_on_the_clock(player) { state.turns_given } else { 0 }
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
        let scores = state.ledger.accounts().map(|account| Score::new(account.player).amount(account.net()));
        Some(Scoresheet::new(None, scores))
    }

    fn bots(&self) -> Bots<Self> {
        crate::bots::all()
    }

    /// A match is one hand. Nobody is there to check the deal, so the cards get no commitments.
    fn simulation(&self) -> Simulation<Self> {
        let hand = Simulation::default().options(Options { checkable_deals: false, ..Options::default() });
        let chips_won =
            |state: &State, seated: Seated| state.ledger.of(seated.player).map_or(0, |it| it.net());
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
