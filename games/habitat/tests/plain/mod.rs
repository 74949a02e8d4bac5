//! Habitat's clues and its generator, worked out one space at a time with no sets. The tests hold the
//! real ones against this, and the benchmark times both.

use parlor_core::Random;
use parlor_habitat::puzzle::{
    ATTEMPTS_PER_MAP, Clue, FAIR_SHARE, Landmark, Map, Rule, Space, Spaces, Terrain, clue_count,
};

/// A map as a grid of what is on each space.
pub struct Grid(Vec<Cell>);

struct Cell {
    space: Space,
    /// Axial coordinates.
    at: (i32, i32),
    terrain: Terrain,
    landmarks: Vec<Landmark>,
}

impl Grid {
    pub fn new(map: &Map) -> Self {
        let cell = |space: Space| {
            let terrain =
                Terrain::ALL.into_iter().find(|terrain| map.spaces_of(*terrain).contains(space)).unwrap();
            let mut landmarks = vec![Landmark::Terrain(terrain)];
            for (territory, animal) in [(map.bear, Landmark::Bear), (map.cougar, Landmark::Cougar)] {
                landmarks
                    .extend([animal, Landmark::Animal].into_iter().filter(|_| territory.contains(space)));
            }
            for structure in map.structures.iter().filter(|structure| structure.space == space) {
                landmarks.extend([Landmark::Shape(structure.kind), Landmark::Color(structure.color)]);
            }
            let column = i32::from(space.column());
            Cell { space, at: (column, i32::from(space.row()) - column / 2), terrain, landmarks }
        };
        Self(Spaces::ALL.iter().map(cell).collect())
    }

    /// For each space, whether the clue allows it.
    pub fn allowed(&self, clue: Clue) -> Vec<bool> {
        let fits = |cell: &Cell| match clue.rule {
            Rule::On(first, second) => cell.terrain == first || cell.terrain == second,
            Rule::Near(landmark) => self.0.iter().any(|other| {
                let (across, slant) = (other.at.0 - cell.at.0, other.at.1 - cell.at.1);
                let distance = across.abs().max(slant.abs()).max((across + slant).abs());
                distance <= landmark.reach().into() && other.landmarks.contains(&landmark)
            }),
        };
        self.0.iter().map(|cell| fits(cell) != clue.negated).collect()
    }

    #[allow(dead_code, reason = "the benchmark only generates")]
    pub fn solve(&self, clues: &[Clue]) -> Vec<Space> {
        let allowed = Vec::from_iter(clues.iter().map(|clue| self.allowed(*clue)));
        let fitting =
            self.0.iter().enumerate().filter(|(index, _)| allowed.iter().all(|allowed| allowed[*index]));
        fitting.map(|(_, cell)| cell.space).collect()
    }
}

/// The same search with the same draws, so it finds the same puzzle. Each clue is still worked out only once for a map.
pub fn generate(players: u8, advanced: bool, random: &mut Random) -> Vec<Clue> {
    let count = clue_count(players).unwrap();
    loop {
        let grid = Grid::new(&Map::random(advanced, random));
        let mut fair = Vec::from_iter(Clue::all(advanced).iter().map(|&clue| (clue, grid.allowed(clue))));
        fair.retain(|(_, allowed)| {
            FAIR_SHARE.contains(&(allowed.iter().filter(|fits| **fits).count() as u32))
        });
        if fair.len() >= count && (0..ATTEMPTS_PER_MAP).any(|_| draw_clues(&mut fair, count, random)) {
            let mut clues = Vec::from_iter(fair[..count].iter().map(|(clue, _)| *clue));
            random.shuffle(&mut clues);
            return clues;
        }
    }
}

fn draw_clues(fair: &mut [(Clue, Vec<bool>)], count: usize, random: &mut Random) -> bool {
    let last = count - 1;
    for drawn in 0..last {
        fair.swap(drawn, drawn + random.index(fair.len() - drawn));
    }
    let fitting = |clues: &[(Clue, Vec<bool>)], without: usize| {
        let fits = |space: &usize| (0..count).all(|index| index == without || clues[index].1[*space]);
        (0..Space::COUNT).filter(fits).take(2).count()
    };
    fitting(fair, last) > 1
        && (last..fair.len()).any(|candidate| {
            fair.swap(last, candidate);
            fitting(fair, count) == 1 && (0..last).all(|without| fitting(fair, without) > 1)
        })
}
