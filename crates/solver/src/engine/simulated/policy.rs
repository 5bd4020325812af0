//! A small hand-made player with slips, which plays as people describe their play.
//! The trainer compiles this file too.

use twenty48_core::{Bitboard, Direction};

use crate::bits::{row, symmetries};

/// What a player cares about. It keeps its large tiles at the top left, along the top edge.
#[derive(Clone, Copy)]
pub(crate) struct Policy {
    /// For an empty cell.
    pub(crate) room: i32,
    /// For two equal tiles side by side, by their rank.
    pub(crate) pairs: i32,
    /// Against a line that rises away from the corner, by the squares of the ranks.
    pub(crate) order: i32,
    /// Against neighbours of different rank.
    pub(crate) closeness: i32,
    /// For large tiles near the corner.
    pub(crate) pull: i32,
    /// Against the key that leaves the edge, and the one that leads away from the corner along it.
    pub(crate) reluctance: [i32; 2],
    /// The usual size of a slip of judgement.
    pub(crate) noise: i32,
    /// With fewer empty cells than this, it weighs the tiles that may come.
    pub(crate) foresight: u32,
}

impl Policy {
    /// The beginner pushes its tiles toward a corner, and merges only where that happens to.
    pub(crate) const BEGINNER: Self = Self {
        room: 0,
        pairs: 0,
        order: 20,
        closeness: 0,
        pull: 0,
        reluctance: [0, 0],
        noise: 40,
        foresight: 0,
    };
    pub(crate) const CASUAL: Self = Self {
        room: 100,
        pairs: 20,
        order: 10,
        closeness: 30,
        pull: 1,
        reluctance: [1500, 50],
        noise: 60,
        foresight: 0,
    };
    pub(crate) const GOOD: Self = Self {
        reluctance: [300, 0],
        noise: 20,
        foresight: 5,
        ..Self::CASUAL
    };
}

/// What it thinks of a board with no move left.
const DREAD: i32 = -20_000;
/// How much each cell of a line counts, going away from the corner; and each row.
const ALONG: [i32; 4] = [8, 4, 2, 1];
const ACROSS: [i32; 4] = [27, 9, 3, 1];

#[derive(Clone, Copy)]
struct Line {
    /// What it is worth as a row or a column.
    worth: i32,
    /// Its large tiles, counted more the nearer they are to its start.
    weight: i32,
}

pub(crate) struct SimulatedPlayer {
    policy: Policy,
    lines: Box<[Line; 1 << 16]>,
}

impl SimulatedPlayer {
    pub(crate) fn new(policy: Policy) -> Self {
        let line = |cells: u16| {
            let ranks = [0, 4, 8, 12].map(|shift| i32::from(cells >> shift & 15));
            let (mut worth, mut last) = (0, 0);
            for rank in ranks {
                worth += match (last, rank) {
                    (_, 0) => policy.room,
                    (0, _) => 0,
                    _ if last == rank => policy.pairs * rank,
                    _ => -policy.closeness * (rank - last).abs(),
                };
                last = if rank == 0 { last } else { rank };
            }
            let rises = ranks
                .windows(2)
                .map(|pair| (pair[1].pow(2) - pair[0].pow(2)).max(0));
            let weight = ranks
                .iter()
                .zip(ALONG)
                .map(|(rank, share)| rank.pow(3) * share)
                .sum();
            Line {
                worth: worth - policy.order * rises.sum::<i32>(),
                weight,
            }
        };
        let lines: Box<[Line]> = (0..=u16::MAX).map(line).collect();
        Self {
            policy,
            lines: lines.try_into().ok().expect("there is one for each row"),
        }
    }

    /// The board as the player sees it, with its large tiles at the top left.
    #[inline]
    pub(crate) fn upright(&self, board: Bitboard) -> Bitboard {
        let weighed = symmetries(board).map(|view| (self.weight(view), view));
        Bitboard::from_bits(weighed.into_iter().max().unwrap_or_default().1)
    }

    /// The board before its new tile, after the move that it plays. `luck` decides its slips.
    #[inline]
    pub(crate) fn play(&self, board: Bitboard, luck: u64) -> Option<Bitboard> {
        let foresees = board.count_empty() < self.policy.foresight;
        let judge = |(direction, after): (Direction, Bitboard)| {
            let worth = if foresees {
                self.foreseen(after)
            } else {
                self.worth(after)
            };
            let slip = self.policy.noise * rarity((luck >> (16 * direction as u32)) as u16) / 256;
            (worth + slip - self.reluctance(direction), after)
        };
        moves(board)
            .map(judge)
            .max_by_key(|&(worth, _)| worth)
            .map(|(_, after)| after)
    }

    /// The mean worth of its best reply to each new 2.
    fn foreseen(&self, after: Bitboard) -> i32 {
        let reply = |[two, _]: [Bitboard; 2]| {
            let worths = moves(two).map(|(way, after)| self.worth(after) - self.reluctance(way));
            worths.max().unwrap_or(self.worth(two) + DREAD)
        };
        after.spawns().map(reply).sum::<i32>() / after.count_empty() as i32
    }

    #[inline(always)]
    fn worth(&self, after: Bitboard) -> i32 {
        let (rows, columns) = (after.bits(), after.transpose().bits());
        let both = |i: usize| self.lines[row(rows, i)].worth + self.lines[row(columns, i)].worth;
        (0..4).map(both).sum::<i32>() + self.policy.pull * self.weight(rows) / 256
    }

    #[inline(always)]
    fn weight(&self, bits: u64) -> i32 {
        (0..4)
            .map(|index| self.lines[row(bits, index)].weight * ACROSS[index])
            .sum()
    }

    #[inline(always)]
    fn reluctance(&self, direction: Direction) -> i32 {
        let [down, right] = self.policy.reluctance;
        [0, right, down, 0][direction as usize]
    }
}

#[inline(always)]
fn moves(board: Bitboard) -> impl Iterator<Item = (Direction, Bitboard)> {
    let afters = Direction::ALL.map(|direction| (direction, board.slide(direction).0));
    afters.into_iter().filter(move |&(_, after)| after != board)
}

/// About -log2 of a uniform draw, in 256ths: mostly small, and now and then large.
#[inline(always)]
fn rarity(draw: u16) -> i32 {
    256 * draw.leading_zeros() as i32 + i32::from(draw & 0xff)
}
