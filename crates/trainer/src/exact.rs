//! The 3x3 game, solved exactly.
//!
//! The sum of the tiles grows with each move, so boards fall into layers. These are listed
//! forwards, and valued backwards.

use rayon::prelude::*;
use twenty48_core::{Board, Direction};

use crate::engine::small::board::SmallBoard;

/// As the solver's risks.
const HORIZON: usize = 100;

/// What perfect play makes of a board that awaits its new tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    /// The points still to come, on average.
    pub points: f32,
    /// The chance that the game is lost within 100 moves, counting the one just made.
    pub risk: f32,
}

/// The boards that await their new tile and have one sum of tiles, up to symmetry and in order.
#[derive(Default)]
pub(crate) struct Layer {
    pub(crate) boards: Vec<SmallBoard>,
    pub(crate) values: Vec<Value>,
}

/// The chances that the game is over after the new tile and 0, 1, 2... more moves.
type Losses = [f32; HORIZON];

/// Every 3x3 board that play can reach from some first ones, with its [`Value`].
pub struct Exact {
    /// By half the sum of the tiles.
    pub(crate) layers: Vec<Layer>,
}

impl Exact {
    /// Solves the game from its usual start, on all cores. That takes about 600 MB.
    pub fn whole_game(progress: impl Fn(&str)) -> Self {
        Self::solve(openings().map(|(board, _)| board), progress)
    }

    /// Solves the game from one board, if it is one that the 3x3 game can hold.
    pub fn from_board(board: &Board) -> Option<Self> {
        Some(Self::solve([SmallBoard::new(board)?].into_iter(), |_| {}))
    }

    /// The value of the move, with the points that it scores itself, if it is legal and reached.
    pub fn of_move(&self, board: &Board, direction: Direction) -> Option<Value> {
        let board = SmallBoard::new(board)?;
        let after = Some(board.after(direction)).filter(|&after| after != board)?;
        let value = self.value(after)?;
        Some(Value {
            points: value.points + gained(board, after),
            ..value
        })
    }

    /// What perfect play scores from the usual start, on average.
    pub fn mean_score(&self) -> f64 {
        let points = |board| self.best(board).map_or(0.0, |(points, _)| points);
        openings()
            .map(|(board, chance)| chance * f64::from(points(board)))
            .sum()
    }

    fn solve(firsts: impl Iterator<Item = SmallBoard>, progress: impl Fn(&str)) -> Self {
        // The tiles of a 3x3 game never sum to 2048, so the last two layers stay empty.
        let mut layers: Vec<Layer> = (0..1030).map(|_| Layer::default()).collect();
        for after in firsts.flat_map(afters) {
            layers[layer_of(after)].boards.push(canonical(after));
        }
        let (last, mut count) = (layers.len() - 2, 0);
        for index in 0..last {
            let (done, later) = layers.split_at_mut(index + 1);
            let boards = &mut done[index].boards;
            boards.par_sort_unstable();
            boards.dedup();
            boards.shrink_to_fit();
            for (tile, layer) in later.iter_mut().take(2).enumerate() {
                let spawned = boards.par_iter().flat_map_iter(|after| after.spawns());
                layer
                    .boards
                    .par_extend(spawned.flat_map_iter(|pair| afters(pair[tile]).map(canonical)));
            }
            count += boards.len();
            progress(&format!(
                "listed {count} boards, up to a tile sum of {}",
                2 * index
            ));
        }
        let (mut exact, mut later) = (Self { layers }, [Vec::new(), Vec::new()]);
        for index in (0..last).rev() {
            let boards = exact.layers[index].boards.par_iter();
            let (values, losses) = boards.map(|&after| exact.back_up(after, &later)).unzip();
            exact.layers[index].values = values;
            later[1] = std::mem::replace(&mut later[0], losses);
            count -= exact.layers[index].boards.len();
            progress(&format!("{count} boards left to value"));
        }
        exact
    }

    /// `later` holds the losses of the next two layers.
    fn back_up(&self, after: SmallBoard, later: &[Vec<Losses>; 2]) -> (Value, Losses) {
        let (mut points, mut losses) = (0.0, [0.0; HORIZON]);
        for pair in after.spawns() {
            for (tile, share) in [0.9, 0.1].into_iter().enumerate() {
                let chance = share / after.count_empty() as f32;
                let Some((best, place)) = self.best(pair[tile]) else {
                    losses.iter_mut().for_each(|loss| *loss += chance);
                    continue;
                };
                points += chance * best;
                let pairs = losses[1..].iter_mut().zip(&later[tile][place]);
                pairs.for_each(|(loss, next)| *loss += chance * next);
            }
        }
        (
            Value {
                points,
                risk: losses[HORIZON - 1],
            },
            losses,
        )
    }

    /// The points that the best move brings in all, and its board's place in its layer.
    fn best(&self, board: SmallBoard) -> Option<(f32, usize)> {
        let layer = &self.layers[layer_of(board)];
        let rated = afters(board).filter_map(|after| {
            let place = layer.boards.binary_search(&canonical(after)).ok()?;
            Some((gained(board, after) + layer.values[place].points, place))
        });
        rated.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub(crate) fn value(&self, after: SmallBoard) -> Option<Value> {
        let layer = &self.layers[layer_of(after)];
        Some(layer.values[layer.boards.binary_search(&canonical(after)).ok()?])
    }
}

/// Each way in which a game begins, with its chance.
fn openings() -> impl Iterator<Item = (SmallBoard, f64)> {
    let with_tile = |(board, chance): (SmallBoard, f64)| {
        let each = chance / f64::from(board.count_empty());
        board
            .spawns()
            .flat_map(move |[two, four]| [(two, 0.9 * each), (four, 0.1 * each)])
    };
    with_tile((SmallBoard(0), 1.0)).flat_map(with_tile)
}

pub(crate) fn afters(board: SmallBoard) -> impl Iterator<Item = SmallBoard> {
    Direction::ALL
        .into_iter()
        .map(move |way| board.after(way))
        .filter(move |&after| after != board)
}

pub(crate) fn gained(board: SmallBoard, after: SmallBoard) -> f32 {
    // The points that its tiles took to make from 2s.
    let made = |board: SmallBoard| -> u64 {
        (0..11)
            .map(|cell| board.0 >> (4 * cell) & 15)
            .map(|rank| rank.saturating_sub(1) << rank)
            .sum()
    };
    (made(after) - made(board)) as f32
}

fn canonical(board: SmallBoard) -> SmallBoard {
    SmallBoard(board.symmetries().into_iter().fold(u64::MAX, u64::min))
}

fn layer_of(board: SmallBoard) -> usize {
    board.tile_sum() as usize / 2
}
