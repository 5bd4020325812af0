//! A simulated player: a heuristic policy with random errors, which plays as people describe their
//! own play.
//!
//! The player gives each afterstate a *utility*, adds some noise, and makes the move with the
//! highest result. It keeps its large tiles along the top edge, starting from the left corner.

use twenty48_core::{Bitboard, Direction};

use crate::bits::{row, symmetries};

/// The parameters of a simulated player. All but the last are in units of utility. They were
/// chosen to give each level its mean score, which `tests/strength.rs` checks.
#[derive(Clone, Copy)]
pub struct Policy {
    /// An empty cell earns this reward, once in its row and once in its column.
    pub empty_cell: i32,
    /// Two tiles that can merge earn this reward, times their rank.
    pub pair: i32,
    /// A row or column whose tiles grow away from the corner loses this much, times that growth in
    /// squared rank.
    pub monotonicity: i32,
    /// Two neighbours lose this much, times the difference between their ranks.
    pub smoothness: i32,
    /// Large tiles near the corner earn this reward, times their corner weight (see
    /// `COLUMN_FACTORS`) and divided by 256.
    pub corner: i32,
    /// Moving down loses this much, because that move pulls the large tiles off their edge.
    pub down_penalty: i32,
    /// Moving right loses this much, because that move pulls the large tiles out of their corner.
    pub right_penalty: i32,
    /// A random error of about this size is added to each move's utility.
    pub noise: i32,
    /// With fewer empty cells than this, the player looks one new tile and one move ahead.
    pub lookahead_below: u32,
}

impl Policy {
    /// A beginner pushes its tiles toward a corner, but does not look for merges.
    pub const BEGINNER: Self = Self {
        empty_cell: 0,
        pair: 0,
        monotonicity: 20,
        smoothness: 0,
        corner: 0,
        down_penalty: 0,
        right_penalty: 0,
        noise: 40,
        lookahead_below: 0,
    };
    /// A casual player looks for merges and keeps a corner, but never looks ahead.
    pub const CASUAL: Self = Self {
        empty_cell: 100,
        pair: 20,
        monotonicity: 10,
        smoothness: 30,
        corner: 1,
        down_penalty: 1500,
        right_penalty: 50,
        noise: 60,
        lookahead_below: 0,
    };
    /// A good player errs less, and cares more for pairs. It moves down when that pays, and looks
    /// ahead on a board that is all but full. Looking ahead more often would make reviews slow.
    pub const GOOD: Self = Self {
        empty_cell: 75,
        pair: 125,
        monotonicity: 16,
        smoothness: 15,
        corner: 1,
        down_penalty: 300,
        right_penalty: 0,
        noise: 20,
        lookahead_below: 2,
    };
}

/// Which corner a player keeps its large tiles in.
#[derive(Clone, Copy, PartialEq)]
pub enum Corner {
    /// The player changes to whichever corner its large tiles are nearest.
    Any,
    /// The player stays with its corner, even after its large tiles have been forced out of it.
    /// Most people play like this.
    Fixed,
}

/// When the player looks ahead, a board with no legal move has this much less utility.
const LOSS_PENALTY: i32 = 20_000;
/// A tile's *corner weight* is its rank cubed, times the factors of its column and of its row.
const COLUMN_FACTORS: [i32; 4] = [8, 4, 2, 1];
const ROW_FACTORS: [i32; 4] = [27, 9, 3, 1];

/// What a policy makes of four cells in a row or a column.
#[derive(Clone, Copy)]
struct Line {
    utility: i32,
    /// The line's tiles have this corner weight, before the factor of the row is applied.
    corner_weight: i32,
}

impl Line {
    fn new(policy: &Policy, cells: u16) -> Self {
        let ranks = [0, 4, 8, 12].map(|shift| i32::from(cells >> shift & 15));
        let mut utility = 0;
        // The search for pairs and for smoothness skips empty cells, because a slide closes them.
        let mut previous = None;
        for rank in ranks {
            if rank == 0 {
                utility += policy.empty_cell;
                continue;
            }
            match previous {
                Some(previous) if previous == rank => utility += policy.pair * rank,
                Some(previous) => utility -= policy.smoothness * i32::abs(rank - previous),
                None => {}
            }
            previous = Some(rank);
        }
        for pair in ranks.windows(2) {
            utility -= policy.monotonicity * (pair[1].pow(2) - pair[0].pow(2)).max(0);
        }
        let corner_weight = ranks
            .iter()
            .zip(COLUMN_FACTORS)
            .map(|(rank, factor)| rank.pow(3) * factor)
            .sum();
        Self {
            utility,
            corner_weight,
        }
    }
}

/// A move that the player considers.
struct Candidate {
    afterstate: Bitboard,
    /// The utility of the afterstate with the noise, less the penalty for the direction.
    rating: i32,
}

/// A [`Policy`], with its opinion of every possible line worked out in advance.
pub struct SimulatedPlayer {
    policy: Policy,
    corner: Corner,
    lines: Box<[Line; 1 << 16]>,
}

impl SimulatedPlayer {
    /// Builds the player's table. That is slow, so build a player once and reuse it.
    pub fn new(policy: Policy, corner: Corner) -> Self {
        let lines: Box<[Line]> = (0..=u16::MAX)
            .map(|cells| Line::new(&policy, cells))
            .collect();
        Self {
            policy,
            corner,
            lines: lines.try_into().ok().expect("there is one for each row"),
        }
    }

    /// Returns the symmetry of `board` that has its large tiles nearest to the top left. This lets
    /// the player take over a game that is played toward any corner.
    #[inline]
    pub fn orient(&self, board: Bitboard) -> Bitboard {
        // A key has the corner weight in its high half and the board in its low half. The largest
        // key can then be found without a branch.
        let mut best = 0;
        for bits in symmetries(board) {
            let key = (self.corner_weight(bits) as u128) << 64 | u128::from(bits);
            best = key.max(best);
        }
        Bitboard::from_bits(best as u64)
    }

    /// Returns a function that turns any board as [`orient`](Self::orient) turns `home`.
    pub(super) fn view_of(&self, home: Bitboard) -> impl Fn(Bitboard) -> Bitboard + use<> {
        let oriented = self.orient(home).bits();
        let index = symmetries(home).iter().position(|&bits| bits == oriented);
        let index = index.expect("`orient` returns one of the symmetries");
        move |board| Bitboard::from_bits(symmetries(board)[index])
    }

    /// Returns the move that the player makes on a real `board`, or `None` if the game is over. A
    /// player with a fixed corner keeps the one that `home` has.
    pub(super) fn direction(
        &self,
        board: Bitboard,
        home: Bitboard,
        random_bits: u64,
    ) -> Option<Direction> {
        let view = self.view_of(match self.corner {
            Corner::Any => board,
            Corner::Fixed => home,
        });
        let wanted = self.play(view(board), random_bits)?;
        let mut directions = Direction::ALL.into_iter();
        directions.find(|&direction| view(board.slide(direction).0) == wanted)
    }

    /// Makes a move and returns its afterstate, or `None` if the game is over. A player with no
    /// fixed corner first turns the board. Each direction takes its noise from 16 of the
    /// `random_bits`.
    #[inline]
    pub fn play(&self, board: Bitboard, random_bits: u64) -> Option<Bitboard> {
        let board = match self.corner {
            Corner::Any => self.orient(board),
            Corner::Fixed => board,
        };
        // A review spends most of its time here. Four separate calls are faster than a loop,
        // because the compiler can specialise each for its direction.
        let candidates = [
            self.candidate(board, Direction::Up, random_bits),
            self.candidate(board, Direction::Right, random_bits),
            self.candidate(board, Direction::Down, random_bits),
            self.candidate(board, Direction::Left, random_bits),
        ];
        let best = candidates.into_iter().max_by_key(|it| it.rating)?;
        (best.afterstate != board).then_some(best.afterstate)
    }

    /// Rates one move, with its noise. A move that is not legal gets the lowest rating.
    #[inline(always)]
    fn candidate(&self, board: Bitboard, direction: Direction, random_bits: u64) -> Candidate {
        let afterstate = board.slide(direction).0;
        if afterstate == board {
            return Candidate {
                afterstate,
                rating: i32::MIN,
            };
        }
        let utility = if board.count_empty() < self.policy.lookahead_below {
            self.utility_with_lookahead(afterstate)
        } else {
            self.utility(afterstate)
        };
        let draw = exponential((random_bits >> (16 * direction as u32)) as u16);
        let noise = self.policy.noise * draw / 256;
        Candidate {
            afterstate,
            rating: utility + noise - self.penalty(direction),
        }
    }

    /// Returns the mean utility of the best reply to each new 2. The player overlooks new 4s.
    fn utility_with_lookahead(&self, afterstate: Bitboard) -> i32 {
        let best_reply = |[with_two, _]: [Bitboard; 2]| {
            legal_moves(with_two)
                .map(|(direction, next)| self.utility(next) - self.penalty(direction))
                .max()
                .unwrap_or(self.utility(with_two) - LOSS_PENALTY)
        };
        afterstate.spawns().map(best_reply).sum::<i32>() / afterstate.count_empty() as i32
    }

    #[inline(always)]
    fn utility(&self, afterstate: Bitboard) -> i32 {
        let rows = afterstate.bits();
        let columns = afterstate.transpose().bits();
        let row_and_column =
            |i: usize| self.lines[row(rows, i)].utility + self.lines[row(columns, i)].utility;
        (0..4).map(row_and_column).sum::<i32>()
            + self.policy.corner * self.corner_weight(rows) / 256
    }

    #[inline(always)]
    fn corner_weight(&self, bits: u64) -> i32 {
        (0..4)
            .map(|index| self.lines[row(bits, index)].corner_weight * ROW_FACTORS[index])
            .sum()
    }

    #[inline(always)]
    fn penalty(&self, direction: Direction) -> i32 {
        // A table in the order of `Direction::ALL` needs no branch.
        [0, self.policy.right_penalty, self.policy.down_penalty, 0][direction as usize]
    }
}

/// Returns each legal move with its afterstate.
#[inline(always)]
fn legal_moves(board: Bitboard) -> impl Iterator<Item = (Direction, Bitboard)> {
    let moves = Direction::ALL.map(|direction| (direction, board.slide(direction).0));
    moves
        .into_iter()
        .filter(move |&(_, afterstate)| afterstate != board)
}

/// Turns `uniform` random bits into a roughly exponential draw, in 256ths. The draw is mostly small
/// and now and then large, as people's errors are.
#[inline(always)]
fn exponential(uniform: u16) -> i32 {
    256 * uniform.leading_zeros() as i32 + i32::from(uniform & 0xff)
}
