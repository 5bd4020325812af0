//! Compares stated risks with the truth, in two ways.
//!
//! For a level, the truth of a move's risk is how often `auto --level` loses after the move. For a
//! test player, the truth of the mean risk is the share of its own positions that it loses within
//! the horizon. That also tests the choice of its level.

use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::{Board, Direction, Game, Position};
use twenty48_solver::{Analysis, Effort, Level, Reviewer, Skill, Solver};
use twenty48_trainer::Exact;

use super::people::{PEOPLE, Person};
use super::{Target, mean, report};

/// How often each kind of player moves at random. Otherwise it plays as the solver does.
const RANDOM_MOVE_SHARES: [f64; 4] = [1.0, 0.3, 0.05, 0.005];
/// The solver's calibrations were fitted on games from seed 1000 up, so these games are new to it.
const FIRST_SEED: u64 = 0;
/// The edges of the bands of stated risk, each of which gets a row.
const BANDS: [f64; 7] = [0.0, 0.02, 0.1, 0.3, 0.6, 0.9, 1.01];

/// A test player plays this many batches of games, and a level is chosen for each batch.
const BATCHES: u64 = 6;
const GAMES_A_BATCH: u64 = 10;
/// The risks are stated for this many evenly spaced moves of each batch.
const SAMPLED_MOVES_A_BATCH: usize = 100;

static NEVER: AtomicBool = AtomicBool::new(false);

/// The stated and the true risk of one move.
#[derive(Clone, Copy)]
struct Comparison {
    stated: f64,
    truth: f64,
}

impl Comparison {
    fn percentage_points_off(&self) -> f64 {
        100.0 * (self.stated - self.truth).abs()
    }
}

/// The mean risk that one test player is told, beside the truth.
struct PersonsRisks {
    /// These risks come from `Solver::analyse`.
    analysed: Comparison,
    /// These risks come from a review, so most of them are rough.
    reviewed: Comparison,
}

pub(super) fn run() {
    let people: Vec<PersonsRisks> = PEOPLE.iter().map(check_person).collect();
    report(
        "over all players, analyse is off by",
        mean(people.iter().map(|it| it.analysed.percentage_points_off())),
        "points",
        Target::None,
    );
    report(
        "over all players, the review is off by",
        mean(people.iter().map(|it| it.reviewed.percentage_points_off())),
        "points",
        Target::None,
    );
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        check_human_level(level);
    }
    check_solver();
    check_3x3();
}

fn seeds(games: u64) -> impl ParallelIterator<Item = u64> {
    (FIRST_SEED..FIRST_SEED + games).into_par_iter()
}

/// Reports the mean risk that `person` is told, beside the share of positions that it loses.
fn check_person(person: &Person) -> PersonsRisks {
    let horizon = Analysis::default().horizon() as usize;
    let mut levels = Vec::new();
    let mut analysed = Vec::new();
    let mut reviewed = Vec::new();
    let mut positions = 0;
    let mut lost_positions = 0;
    for batch in 0..BATCHES {
        let mut moves = Vec::new();
        for game in 0..GAMES_A_BATCH {
            let (game, _) = person.game(FIRST_SEED + batch * GAMES_A_BATCH + game);
            lost_positions += game.len().min(horizon);
            moves.extend(game);
        }
        positions += moves.len();
        let level = Skill::of(&moves).level;
        levels.push(level.name());

        let sample: Vec<(Board, Direction)> = (0..SAMPLED_MOVES_A_BATCH)
            .map(|index| moves[(2 * index + 1) * moves.len() / (2 * SAMPLED_MOVES_A_BATCH)])
            .collect();
        let solver = || Solver::new(Effort::Quick).with_level(level);
        analysed.par_extend(
            sample
                .par_iter()
                .map_init(solver, |solver, (board, played)| {
                    solver.analyse(board).risk(*played).unwrap()
                }),
        );
        let reviewer = Reviewer::new(level).with_effort(Effort::Quick);
        reviewed.extend(reviewer.review_moves(&sample).risks().flatten());
    }

    let truth = lost_positions as f64 / positions as f64;
    println!(
        "  {}: loses {:.1}% of its positions; its levels are {}",
        person.name,
        100.0 * truth,
        levels.join(", ")
    );
    let compare = |source: &str, risks: Vec<f64>| {
        let stated = mean(risks.into_iter());
        let comparison = Comparison { stated, truth };
        report(
            &format!("  {source} states {:.1}%, off by", 100.0 * stated),
            comparison.percentage_points_off(),
            "points",
            Target::AtMost(15.0),
        );
        comparison
    };
    PersonsRisks {
        analysed: compare("analyse", analysed),
        reviewed: compare("the review", reviewed),
    }
}

fn check_human_level(level: Level) {
    let boards: Vec<Board> = seeds(42).flat_map_iter(boards_of_people).collect();
    print_table(&format!("4x4, {level}"), &compare(&boards, level, 500), 6.0);
}

fn check_solver() {
    let boards: Vec<Board> = seeds(40)
        .flat_map_iter(|seed| crowded_boards(4, seed))
        .collect();
    let comparisons = compare(&boards, Level::Solver, 200);
    print_table("4x4, solver", &comparisons, 5.0);
    print_best_calibration(&comparisons);
}

/// Compares the stated risk of each legal move with the result of this many `games` of autoplay.
fn compare(boards: &[Board], level: Level, games: u64) -> Vec<Comparison> {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let mut comparisons = Vec::new();
    for board in boards {
        let analysis = solver.analyse(board);
        for (direction, stated) in analysis.risks() {
            let truth = true_risk(board, direction, &analysis, games);
            comparisons.push(Comparison { stated, truth });
        }
    }
    comparisons
}

fn check_3x3() {
    let exact = Exact::whole_game(|_| {});
    let compare = |board: Board| {
        let analysis = Solver::new(Effort::Quick).analyse(&board);
        let comparisons = analysis.risks().map(|(direction, stated)| Comparison {
            stated,
            truth: f64::from(exact.of_move(&board, direction).unwrap().risk),
        });
        comparisons.collect::<Vec<_>>()
    };
    let comparisons: Vec<Comparison> = seeds(400)
        .flat_map_iter(|seed| crowded_boards(3, seed))
        .flat_map_iter(compare)
        .collect();
    print_table("3x3, against the exact risks", &comparisons, 5.0);
}

/// Prints the error in each band of stated risk. `target` bounds the mean, in percentage points.
fn print_table(title: &str, comparisons: &[Comparison], target: f64) {
    println!("  {title}: {} moves", comparisons.len());
    for band in BANDS.windows(2) {
        let within = || {
            comparisons
                .iter()
                .filter(|it| (band[0]..band[1]).contains(&it.stated))
        };
        println!(
            "    from {:2.0}%: {:3} moves, stated {:4.1}, true {:4.1}, off by {:4.1}",
            100.0 * band[0],
            within().count(),
            100.0 * mean(within().map(|it| it.stated)),
            100.0 * mean(within().map(|it| it.truth)),
            mean(within().map(Comparison::percentage_points_off)),
        );
    }
    let errors = || comparisons.iter().map(Comparison::percentage_points_off);
    report(
        "  off on average",
        mean(errors()),
        "points",
        Target::AtMost(target),
    );
    report(
        "  at worst",
        errors().fold(0.0, f64::max),
        "points",
        Target::AtMost(25.0),
    );
}

/// Prints the straight line through the stated log-odds that gives the least squared error. For
/// risks that are well calibrated, its slope is near 1 and its offset near 0.
fn print_best_calibration(comparisons: &[Comparison]) {
    let squared_error = |&(slope, offset): &(f64, f64)| {
        mean(comparisons.iter().map(|&Comparison { stated, truth }| {
            let odds_against = ((1.0 - stated) / stated).powf(slope) / f64::exp(offset);
            (1.0 / (1.0 + odds_against) - truth).powi(2)
        }))
    };
    let slopes = (25..100).map(|step| f64::from(step) / 50.0);
    let (slope, offset) = slopes
        .flat_map(|slope| (-40..40).map(move |step| (slope, f64::from(step) / 20.0)))
        .min_by(|a, b| squared_error(a).total_cmp(&squared_error(b)))
        .unwrap();
    println!("    the best fit is {slope:.2} times the stated log-odds, {offset:+.2}");
}

/// Draws boards from one game of a test player: one from anywhere, and two from the last 150.
fn boards_of_people(seed: u64) -> [Board; 3] {
    let (moves, _) = PEOPLE[seed as usize % PEOPLE.len()].game(seed);
    let boards: Vec<Board> = moves.into_iter().map(|(board, _)| board).collect();
    draw(&boards, 150, seed)
}

/// Draws boards with up to two empty cells from one game: one from anywhere, and two from the last
/// 40 such boards.
fn crowded_boards(size: usize, seed: u64) -> [Board; 3] {
    let random_move_share = RANDOM_MOVE_SHARES[seed as usize % RANDOM_MOVE_SHARES.len()];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut solver = Solver::new(Effort::Quick);
    let mut game = Position::new(size, seed).unwrap();
    let mut boards = Vec::new();
    while let Some(best) = solver.best_move(game.board()) {
        if game.board().empty_cells().count() <= 2 {
            boards.push(*game.board());
        }
        if random.random_bool(random_move_share) {
            game.play(Direction::ALL[random.random_range(0..4)]);
        } else {
            game.play(best);
        }
    }
    draw(&boards, 40, seed)
}

/// Draws one of all the `boards`, and two of the last `ending`.
fn draw(boards: &[Board], ending: usize, seed: u64) -> [Board; 3] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    [boards.len(), ending, ending]
        .map(|last| boards[boards.len() - 1 - random.random_range(0..last.min(boards.len()))])
}

/// Returns the share of `games` that autoplay loses within the horizon, at the analysis's level, if
/// it takes over from a person who has just played `first` on `board`.
fn true_risk(board: &Board, first: Direction, analysis: &Analysis, games: u64) -> f64 {
    let solver = || Solver::new(Effort::Quick).with_level(analysis.level());
    let is_lost = |solver: &mut Solver, seed: u64| {
        let mut game = Game::from_board(*board, seed).unwrap();
        game.play(first);
        solver.take_over(&game);
        for moves in 1..analysis.horizon() as usize {
            let Some(direction) = solver.play(game.board(), seed, moves, &NEVER) else {
                break;
            };
            game.play(direction);
        }
        game.board().is_over()
    };
    // The solver's own rollouts use seeds under 1000, and the truth must not share their luck.
    let losses = (1000..1000 + games)
        .into_par_iter()
        .map_init(solver, is_lost)
        .filter(|&is_lost| is_lost)
        .count();
    losses as f64 / games as f64
}
