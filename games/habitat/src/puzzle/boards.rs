//! The six boards from which maps are laid out.

use std::sync::LazyLock;

use parlor_core::Random;

use super::{Color, Map, Shape, Space, Spaces, Structure, Terrain};

const WIDTH: u8 = 6;
const HEIGHT: u8 = 3;

/// Each row is its terrain, and then its territories: b for bear and c for cougar.
const BOARDS: [[&str; HEIGHT as usize]; 6] = [
    ["FFFMMM bb....", "FFWWMM b.....", "SSWWWD ......"],
    ["DDDSSS ......", "DMMSSW ......", "MMMFWW cc...."],
    ["WWSSFF ....c.", "WWSFFF ....cc", "DDDDFM ......"],
    ["MMDDDW ......", "MFFDWW ......", "FFSSSW ..bb.."],
    ["SSSWWW .cc...", "SDDMWF ......", "DDMMMF ......"],
    ["WFFFDD ......", "WWFSDD .....b", "MMMSSS ....bb"],
];

/// Each board in each of the six places, either way up.
static PLACED: LazyLock<[[[Map; 2]; 6]; 6]> = LazyLock::new(|| {
    BOARDS.map(|board| {
        [0, 1, 2, 3, 4, 5].map(|place| [false, true].map(|turned| place_board(board, place, turned)))
    })
});

impl Map {
    pub fn random(advanced: bool, random: &mut Random) -> Self {
        let (mut map, mut order) = (Self::default(), [0, 1, 2, 3, 4, 5]);
        random.shuffle(&mut order);
        for (place, board) in order.into_iter().enumerate() {
            let part = &PLACED[board][place][random.index(2)];
            map.terrain.0 = std::array::from_fn(|terrain| map.terrain.0[terrain] | part.terrain.0[terrain]);
            (map.bear, map.cougar) = (map.bear | part.bear, map.cougar | part.cougar);
        }
        let mut taken = Spaces::NONE;
        for color in Color::ALL.into_iter().filter(|color| advanced || *color != Color::Black) {
            for kind in [Shape::Stone, Shape::Shack] {
                let mut draws =
                    std::iter::repeat_with(|| Space::at(random.below(12) as u8, random.below(9) as u8));
                map.structures.extend(draws.find(|space| !taken.contains(*space)).map(|space| Structure {
                    space,
                    kind,
                    color,
                }));
                taken = map.structures_where(|_| true);
            }
        }
        map
    }
}

fn place_board(board: [&str; HEIGHT as usize], place: u8, turned: bool) -> Map {
    let mut part = Map::default();
    for (row, text) in (0..).zip(board) {
        let (terrains, animals) = text.split_at(usize::from(WIDTH) + 1);
        for ((column, terrain), animal) in
            (0..).zip(terrains.chars().filter_map(Terrain::from_letter)).zip(animals.chars())
        {
            let (column, row) = if turned { (WIDTH - 1 - column, HEIGHT - 1 - row) } else { (column, row) };
            let space = Space::at(place % 2 * WIDTH + column, place / 2 * HEIGHT + row);
            part.terrain.set(space, terrain);
            match animal {
                'b' => part.bear = part.bear.with(space),
                'c' => part.cougar = part.cougar.with(space),
                _ => {}
            }
        }
    }
    part
}
