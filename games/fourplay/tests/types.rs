use parlor_core::typescript::Declarations;
use parlor_fourplay::{Action, Event, Options, Timer, View};

#[test]
fn typescript_types_are_current() {
    let types = Declarations::default().with::<Options>().with::<Action>().with::<Event>();
    types.with::<Timer>().with::<View>().assert_current("../../web/src/games/fourplay/types.ts");
}
