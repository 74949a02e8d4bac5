use parlor_core::testkit::Play;
use parlor_core::{Game, Random, Turn};
use parlor_habitat::{Habitat, Options};

/// How many of these games `strong` wins against two `random` bots, taking each seat in turn.
pub fn wins_of_strong(games: u64, advanced: bool) -> u64 {
    let (mut options, bots) = (Options::default(), Habitat.bots());
    options.advanced = advanced;
    let wins = |&seed: &u64| {
        let (mut play, mut random, strong) =
            (Play::start(&Habitat, &options, 3, seed), Random::from_number(!seed), (seed % 3) as u8);
        while let Some(seat) = play.public_view().waiting.map(|wait| wait.seat().0) {
            let (mut bot, legal) =
                (bots.make(if seat == strong { "strong" } else { "random" }).unwrap(), play.legal(seat));
            let action =
                bot.choose(&Turn::new(&Habitat, play.state(), play.seated(seat), &legal), &mut random);
            play.act(seat, action.unwrap());
        }
        play.winners().unwrap()[0].0 == strong
    };
    (0..games).filter(wins).count() as u64
}
