//! The exact solution of the 3x3 game, by backward induction.
//!
//! Each new tile raises the tile sum by 2 or 4, so the afterstates fall into layers by their sum,
//! and each layer leads only to the next two. A forward sweep lists the afterstates that play can
//! reach. A backward sweep then values each layer from the two after it.

use rayon::prelude::*;
use twenty48_core::{Board, Direction};
use twenty48_solver::training::small::SmallBoard;
use twenty48_solver::training::{CHANCE_OF_FOUR, CHANCE_OF_TWO, HORIZON, SearchBoard};

/// The tiles of a 3x3 game never sum to 2048, so the last of this many layers stay empty.
const LAYERS: usize = 1030;

/// The value of an afterstate under perfect play, which is play for the highest expected score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    /// The expected score that is still to come.
    pub points: f32,
    /// The chance that the game is lost within 100 moves, counting the one just made.
    pub risk: f32,
}

/// The afterstates that have one tile sum.
#[derive(Default)]
pub(crate) struct Layer {
    /// These are canonical and sorted, so a binary search finds any of them.
    pub(crate) afterstates: Vec<SmallBoard>,
    /// These are in the same order as the afterstates.
    values: Vec<Value>,
}

impl Layer {
    fn index_of(&self, afterstate: SmallBoard) -> Option<usize> {
        self.afterstates.binary_search(&afterstate.canonical()).ok()
    }
}

/// Element `n` is the chance that the game is over after the new tile and at most `n` more moves.
type LossCurve = [f32; HORIZON as usize];

/// The loss curves of the two layers after the one that is being valued. No others are kept,
/// because the curves of all layers would not fit in memory.
#[derive(Default)]
struct LaterCurves {
    after_two: Vec<LossCurve>,
    after_four: Vec<LossCurve>,
}

/// The move of perfect play on one board.
struct BestMove {
    /// The expected score, including the move's own points.
    points: f32,
    /// The index of the move's afterstate in its layer.
    index: usize,
}

/// Every 3x3 afterstate that play can reach from some first boards, with its [`Value`].
pub struct Exact {
    /// A layer's index is half its tile sum.
    pub(crate) layers: Vec<Layer>,
}

impl Exact {
    /// Solves the game from its usual start, on all cores. That takes about 600 MB.
    pub fn whole_game(progress: impl FnMut(&str)) -> Self {
        Self::solve(openings().map(|(board, _)| board), progress)
    }

    /// Solves the game from one board, or returns `None` if no 3x3 game can have that board.
    pub fn from_board(board: &Board) -> Option<Self> {
        Some(Self::solve([SmallBoard::new(board)?].into_iter(), |_| {}))
    }

    /// Returns the value of a move, including the points that it scores itself. Returns `None` if
    /// the move is not legal, or if play cannot reach its afterstate.
    pub fn of_move(&self, board: &Board, direction: Direction) -> Option<Value> {
        let board = SmallBoard::new(board)?;
        let afterstate = board.after(direction);
        if afterstate == board {
            return None;
        }
        let value = self.value(afterstate)?;
        Some(Value {
            points: value.points + points_gained(board, afterstate),
            ..value
        })
    }

    /// Returns the expected score of perfect play from the usual start.
    pub fn mean_score(&self) -> f64 {
        let points = |board| self.best_move(board).map_or(0.0, |best| best.points);
        openings()
            .map(|(board, chance)| chance * f64::from(points(board)))
            .sum()
    }

    pub(crate) fn value(&self, afterstate: SmallBoard) -> Option<Value> {
        let layer = &self.layers[layer_of(afterstate)];
        Some(layer.values[layer.index_of(afterstate)?])
    }

    fn solve(
        first_boards: impl Iterator<Item = SmallBoard>,
        mut progress: impl FnMut(&str),
    ) -> Self {
        let mut exact = Self {
            layers: reachable_layers(first_boards, &mut progress),
        };
        let mut left: usize = exact
            .layers
            .iter()
            .map(|layer| layer.afterstates.len())
            .sum();
        let mut later = LaterCurves::default();
        for index in (0..LAYERS - 2).rev() {
            let (values, curves) = exact.layers[index]
                .afterstates
                .par_iter()
                .map(|&afterstate| exact.back_up(afterstate, &later))
                .unzip();
            exact.layers[index].values = values;
            later = LaterCurves {
                after_two: curves,
                after_four: later.after_two,
            };
            left -= exact.layers[index].afterstates.len();
            progress(&format!("{left} boards left to value"));
        }
        exact
    }

    /// Computes the value and the loss curve of an afterstate, from those of the later layers.
    fn back_up(&self, afterstate: SmallBoard, later: &LaterCurves) -> (Value, LossCurve) {
        let mut points = 0.0;
        let mut curve = [0.0; HORIZON as usize];
        for [with_two, with_four] in afterstate.spawns() {
            for (board, tile_chance, later_curves) in [
                (with_two, CHANCE_OF_TWO, &later.after_two),
                (with_four, CHANCE_OF_FOUR, &later.after_four),
            ] {
                let chance = tile_chance as f32 / afterstate.count_empty() as f32;
                let Some(best) = self.best_move(board) else {
                    for loss in &mut curve {
                        *loss += chance;
                    }
                    continue;
                };
                points += chance * best.points;
                // The next afterstate's curve starts one move later than this one's.
                for (loss, later_loss) in curve[1..].iter_mut().zip(&later_curves[best.index]) {
                    *loss += chance * later_loss;
                }
            }
        }
        let risk = curve[curve.len() - 1];
        (Value { points, risk }, curve)
    }

    /// Returns the move of perfect play, or `None` if the game is over.
    fn best_move(&self, board: SmallBoard) -> Option<BestMove> {
        // A move leaves the tile sum as it is, so all its afterstates are in the board's layer.
        let layer = &self.layers[layer_of(board)];
        let moves = afterstates(board).filter_map(|afterstate| {
            let index = layer.index_of(afterstate)?;
            let points = points_gained(board, afterstate) + layer.values[index].points;
            Some(BestMove { points, index })
        });
        moves.max_by(|a, b| a.points.total_cmp(&b.points))
    }
}

/// Lists every afterstate that play can reach from the `first_boards`, with no values yet.
fn reachable_layers(
    first_boards: impl Iterator<Item = SmallBoard>,
    mut progress: impl FnMut(&str),
) -> Vec<Layer> {
    let mut layers: Vec<Layer> = (0..LAYERS).map(|_| Layer::default()).collect();
    for afterstate in first_boards.flat_map(afterstates) {
        layers[layer_of(afterstate)]
            .afterstates
            .push(afterstate.canonical());
    }
    let mut listed = 0;
    for index in 0..LAYERS - 2 {
        let (done, later) = layers.split_at_mut(index + 1);
        let current = &mut done[index].afterstates;
        current.par_sort_unstable();
        current.dedup();
        current.shrink_to_fit();
        // A new 2 leads to the next layer, and a new 4 to the one after it.
        for (tile, layer) in later.iter_mut().take(2).enumerate() {
            let successors = current
                .par_iter()
                .flat_map_iter(|afterstate| afterstate.spawns())
                .flat_map_iter(|two_and_four| afterstates(two_and_four[tile]))
                .map(SmallBoard::canonical);
            layer.afterstates.par_extend(successors);
        }
        listed += current.len();
        progress(&format!(
            "listed {listed} boards, up to a tile sum of {}",
            2 * index
        ));
    }
    layers
}

/// Returns each way in which a game can begin, with its chance.
fn openings() -> impl Iterator<Item = (SmallBoard, f64)> {
    let add_tile = |(board, chance): (SmallBoard, f64)| {
        let per_cell = chance / f64::from(board.count_empty());
        board.spawns().flat_map(move |[with_two, with_four]| {
            [
                (with_two, CHANCE_OF_TWO * per_cell),
                (with_four, CHANCE_OF_FOUR * per_cell),
            ]
        })
    };
    add_tile((SmallBoard(0), 1.0)).flat_map(add_tile)
}

/// Returns the afterstate of each legal move.
pub(crate) fn afterstates(board: SmallBoard) -> impl Iterator<Item = SmallBoard> {
    Direction::ALL
        .into_iter()
        .map(move |direction| board.after(direction))
        .filter(move |&afterstate| afterstate != board)
}

/// Returns the points that the move from `board` to `afterstate` scores.
pub(crate) fn points_gained(board: SmallBoard, afterstate: SmallBoard) -> f32 {
    (points_to_build(afterstate) - points_to_build(board)) as f32
}

/// Returns the points that it would score to build all the tiles of `board` from 2s.
fn points_to_build(board: SmallBoard) -> u64 {
    // The nine cells lie among the first eleven of the bitboard.
    (0..11)
        .map(|cell| board.0 >> (4 * cell) & 15)
        .map(|rank| rank.saturating_sub(1) << rank)
        .sum()
}

fn layer_of(board: SmallBoard) -> usize {
    board.tile_sum() as usize / 2
}
