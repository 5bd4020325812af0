//! The coach is measured on these *test players*, which are made from the ways in which people
//! describe their play. They share no code with the solver's simulated players.

use std::sync::LazyLock;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Bitboard, Board, Position, Rollout};
use twenty48_solver::Cause;

pub(super) struct Person {
    pub(super) name: &'static str,
    /// Returns what the player thinks of a move, given the move, its afterstate and its points.
    opinion: fn(Direction, Bitboard, u64) -> f32,
    /// The player makes its second choice this often, unless that is the key that it shuns.
    wavers: f64,
    /// The player lifts its corner with the shunned key this often, where it can. At 0.03, that is
    /// one move in 50.
    lifts: f64,
}

/// An opinion below this is of a key that is pressed only when no other works.
const SHUNNED: f32 = -1e8;

pub(super) const PEOPLE: [Person; 7] = [
    Person {
        name: "masher",
        opinion: mash,
        wavers: 0.3,
        lifts: 0.0,
    },
    Person {
        name: "hoarder",
        opinion: hoard,
        wavers: 0.03,
        lifts: 0.0,
    },
    Person {
        name: "lifter",
        opinion: corner,
        wavers: 0.02,
        lifts: 0.03,
    },
    Person {
        name: "cornerer",
        opinion: corner,
        wavers: 0.05,
        lifts: 0.0,
    },
    Person {
        name: "tidier",
        opinion: |_, after, _| tidiness(after),
        wavers: 0.02,
        lifts: 0.0,
    },
    Person {
        name: "snaker",
        opinion: snake,
        wavers: 0.01,
        lifts: 0.0,
    },
    Person {
        name: "planner",
        opinion: plan,
        wavers: 0.005,
        lifts: 0.0,
    },
];

impl Person {
    /// Returns the move that the player makes. With a `rule`, the player chooses as usual among the
    /// moves that keep to that.
    fn choose(
        &self,
        board: Bitboard,
        rule: Option<Cause>,
        random: &mut impl Rng,
    ) -> Option<Direction> {
        let mut rated = [(0.0, Up); 4];
        let mut count = 0;
        for (direction, after, points) in moves(board) {
            if rule.is_none_or(|rule| rule.allows(&board.into(), direction)) {
                rated[count] = ((self.opinion)(direction, after, points), direction);
                count += 1;
            }
        }
        rated[..count].sort_by(|a, b| b.0.total_cmp(&a.0));
        let in_corner = |board: Bitboard| board.bits() >> 48 & 15;
        let can_lift = self.lifts > 0.0 && in_corner(board.slide(Up).0) < in_corner(board);
        match rated[..count] {
            [.., (_, Up)] if can_lift && random.random_bool(self.lifts) => Some(Up),
            [_, (worth, second), ..] if worth > SHUNNED && random.random_bool(self.wavers) => {
                Some(second)
            }
            _ => rated[..count].first().map(|&(_, direction)| direction),
        }
    }

    /// Returns each board of one game with the move played on it, and the score.
    pub(super) fn game(&self, seed: u64) -> (Vec<(Board, Direction)>, u64) {
        self.game_overruled(seed, |_, chosen| chosen)
    }

    /// Returns the same for a game in which `overrule` may replace each move that the player chose.
    pub(super) fn game_overruled(
        &self,
        seed: u64,
        mut overrule: impl FnMut(&Board, Direction) -> Direction,
    ) -> (Vec<(Board, Direction)>, u64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let mut game = Position::new(4, seed).unwrap();
        let mut moves = Vec::new();
        while let Some(chosen) =
            self.choose(Bitboard::new(game.board()).unwrap(), None, &mut random)
        {
            let direction = overrule(game.board(), chosen);
            moves.push((game.play(direction).unwrap().before, direction));
        }
        (moves, game.score())
    }

    /// Returns the points that the player makes from `board` to the end, if it begins with `first`.
    pub(super) fn plays_on(&self, board: &Board, first: Direction, seed: u64) -> u64 {
        let mut game = Rollout::new(Bitboard::new(board).unwrap(), seed);
        game.play(first);
        self.finish(game, None, seed)
    }

    /// Returns the player's score in a whole game, in which it obeys `rule` if there is one.
    pub(super) fn score_obeying(&self, rule: Option<Cause>, seed: u64) -> u64 {
        let opening = Bitboard::new(Position::new(4, seed).unwrap().board()).unwrap();
        // The opening has used the first draws of `seed`, so the later tiles get another.
        self.finish(Rollout::new(opening, seed.rotate_left(32)), rule, seed)
    }

    fn finish(&self, mut game: Rollout, rule: Option<Cause>, seed: u64) -> u64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
        while let Some(direction) = self.choose(game.board(), rule, &mut random) {
            game.play(direction);
        }
        game.score()
    }
}

/// Returns each legal move, with its afterstate and the points that it scores.
fn moves(board: Bitboard) -> impl Iterator<Item = (Direction, Bitboard, u64)> {
    Direction::ALL.into_iter().filter_map(move |direction| {
        let (after, points) = board.slide(direction);
        (after != board).then_some((direction, after, points))
    })
}

/// Prefers two favourite keys, and chooses between them by the points.
fn mash(way: Direction, _: Bitboard, points: u64) -> f32 {
    match way {
        Left | Down => points as f32,
        Right => points as f32 - 64.0 + SHUNNED,
        Up => 3.0 * SHUNNED,
    }
}

/// Values room above all, now and after one more slide, and keeps no corner.
fn hoard(_: Direction, after: Bitboard, points: u64) -> f32 {
    let room = |board: Bitboard, points: u64| {
        board.count_empty() as f32 + (points as f32 + 1.0).ln() / 2.0
    };
    let next = moves(after).map(|(_, board, more)| room(board, points + more) + pairs(board) / 2.0);
    room(after, points) + next.fold(0.0, f32::max)
}

/// Values a chain along the bottom edge from its left end, and moves up only when forced.
fn corner(way: Direction, after: Bitboard, _: u64) -> f32 {
    let worth = chain(after) + 12.0 * pairs(after) + 10.0 * after.count_empty() as f32;
    worth + if way == Up { 2.0 * SHUNNED } else { 0.0 }
}

/// Values the same chain as `corner`, and looks one slide further.
fn snake(way: Direction, after: Bitboard, points: u64) -> f32 {
    let next = moves(after).map(|(way, board, points)| corner(way, board, points));
    let now = corner(way, after, points);
    now + next.fold(corner(Left, after, 0) - 200.0, f32::max) + tidiness(after) / 4.0
}

/// Values the tidiness after up to four of the tiles that may come.
fn plan(_: Direction, after: Bitboard, _: u64) -> f32 {
    let reply = |board| {
        moves(board)
            .map(|it| tidiness(it.1))
            .fold(-20_000.0, f32::max)
    };
    let each = after.spawns().take(4).map(|[two, _]| reply(two));
    each.sum::<f32>() / after.count_empty().min(4) as f32
}

type Lines = LazyLock<Vec<f32>>;

fn table(worth: impl Fn([f32; 4]) -> f32) -> Vec<f32> {
    (0..=u16::MAX)
        .map(|line| worth([0, 4, 8, 12].map(|shift| f32::from(line >> shift & 15))))
        .collect()
}

fn rows(board: Bitboard) -> [usize; 4] {
    [0, 16, 32, 48].map(|shift| usize::from((board.bits() >> shift) as u16))
}

fn both_ways(lines: &Lines, board: Bitboard) -> f32 {
    rows(board)
        .into_iter()
        .chain(rows(board.transpose()))
        .map(|line| lines[line])
        .sum()
}

fn pairs_in(line: [f32; 4]) -> f32 {
    line.windows(2)
        .filter(|it| it[0] == it[1] && it[0] > 0.0)
        .count() as f32
}

fn pairs(board: Bitboard) -> f32 {
    static LINES: Lines = LazyLock::new(|| table(pairs_in));
    both_ways(&LINES, board)
}

/// Values ordered rows and columns, room and pairs, in any corner.
fn tidiness(board: Bitboard) -> f32 {
    static LINES: Lines = LazyLock::new(|| {
        table(|line| {
            let steps = [0, 1, 2].map(|i| line[i + 1].powi(3) - line[i].powi(3));
            let [rise, fall] =
                [1.0, -1.0].map(|sign| steps.iter().map(|it| (sign * it).max(0.0)).sum::<f32>());
            let room = line.iter().filter(|&&rank| rank == 0.0).count() as f32;
            30.0 * room + 40.0 * pairs_in(line)
                - rise.min(fall)
                - line.iter().map(|rank| rank.powi(3)).sum::<f32>() / 4.0
        })
    });
    both_ways(&LINES, board)
}

/// Returns the sum of the tiles, each counted more the earlier it lies on a snake from the bottom
/// left.
fn chain(board: Bitboard) -> f32 {
    const SHARES: [[f32; 4]; 4] = [
        [0.0, 0.0, 0.0, 0.0],
        [1.0, 0.8, 0.6, 0.4],
        [2.0, 2.2, 2.4, 2.6],
        [8.0, 6.0, 4.8, 4.0],
    ];
    static LINES: LazyLock<[Vec<f32>; 4]> = LazyLock::new(|| {
        let value = |rank: f32| if rank == 0.0 { 0.0 } else { rank.exp2() };
        SHARES.map(|shares| table(|line| (0..4).map(|i| shares[i] * value(line[i])).sum()))
    });
    rows(board)
        .into_iter()
        .zip(&*LINES)
        .map(|(row, line)| line[row])
        .sum()
}
