//! Draws the risk across a game as a plot in ASCII.

/// Each row stands for this many percentage points of risk.
const ROW_PERCENT: u32 = 20;

/// Returns a plot with one column for each of `risks`, which cover a game's first `moves` moves.
/// Each row is labelled with the range of risks whose columns end in it.
pub(super) fn plot(risks: &[f64], moves: usize) -> String {
    let mut text = String::new();
    for from in (0..100 / ROW_PERCENT).rev().map(|row| row * ROW_PERCENT) {
        let mark = |risk: &f64| match (100.0 * risk - f64::from(from)) / f64::from(ROW_PERCENT) {
            0.75.. => '#',
            0.4.. => ':',
            0.05.. => '.',
            _ => ' ',
        };
        let columns: String = risks.iter().map(mark).collect();
        let label = format!("{from}-{}%", from + ROW_PERCENT);
        text += &format!("{label:>7} |{}\n", columns.trim_end());
    }
    let last = format!("move {moves}");
    let width = risks.len().saturating_sub("move 1 ".len());
    text += &format!("{:7} +{}\n", "", "-".repeat(risks.len()));
    text + &format!("{:9}move 1 {last:>width$}\n", "")
}
