mod advice;
mod guard;
mod habit;
mod hints;
mod library;
mod misses;
mod people;
mod pipe;
mod practice;
mod reviews;
mod risk;
mod screen;
mod solver;
mod stages;
mod storage;

use std::cell::LazyCell;
use std::time::Instant;

/// Runs every group, or `only` the one of that name.
pub(crate) fn run(only: Option<String>) {
    // The release build takes minutes, so it is made only for a group that runs the binaries.
    let binaries = LazyCell::new(|| twenty48_testkit::build("release"));
    let groups: [(&str, &dyn Fn()); 14] = [
        ("pipe", &|| pipe::run(&binaries)),
        ("screen", &|| screen::run(&binaries)),
        ("storage", &|| storage::run(&binaries)),
        ("solver", &|| solver::run(&binaries)),
        ("library", &library::run),
        ("stages", &stages::run),
        ("reviews", &reviews::run),
        ("risk", &risk::run),
        ("advice", &advice::run),
        ("habit", &habit::run),
        ("guard", &guard::run),
        ("hints", &hints::run),
        ("misses", &misses::run),
        ("practice", &practice::run),
    ];
    for (name, run) in groups {
        if only.as_ref().is_none_or(|only| only == name) {
            println!("\n{name}");
            run();
        }
    }
}

enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

fn report(what: &str, value: f64, unit: &str, target: Target) {
    let verdict = |met: bool, side: &str, bound: f64| {
        format!("{}: {side} {bound}", if met { "met" } else { "MISSED" })
    };
    let verdict = match target {
        Target::AtLeast(bound) => verdict(value >= bound, "at least", bound),
        Target::AtMost(bound) => verdict(value <= bound, "at most", bound),
        Target::None => String::new(),
    };
    println!("  {what:<52}{value:>10.2} {unit:<7}{verdict}");
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _kept_past_the_clock = work();
    start.elapsed().as_secs_f64() * 1e3
}

/// Returns the user time that `work` takes on all cores together, to the nearest 10 ms.
fn cpu_milliseconds(work: impl FnOnce()) -> f64 {
    let hundredths = || {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
        stat.split(' ').nth(13).unwrap().parse::<f64>().unwrap()
    };
    let start = hundredths();
    work();
    10.0 * (hundredths() - start)
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Returns the standard error of the mean of `values`.
fn standard_error(values: &[f64]) -> f64 {
    let average = mean(values.iter().copied());
    (mean(values.iter().map(|value| (value - average).powi(2))) / values.len() as f64).sqrt()
}

/// Reports how much higher the mean of the `changed` scores is than that of the `usual` ones, and
/// returns that gain in percent.
fn gain_in_score(usual: &[f64], changed: &[f64]) -> f64 {
    let before = mean(usual.iter().copied());
    let after = mean(changed.iter().copied());
    let gain = 100.0 * (after / before - 1.0);
    let error =
        100.0 * (standard_error(usual) * after / before).hypot(standard_error(changed)) / before;
    let what = format!("  score from {before:.0} to {after:.0} (error {error:.1})");
    report(&what, gain, "%", Target::None);
    gain
}

fn median(runs: usize, mut measure: impl FnMut(usize) -> f64) -> f64 {
    let mut values: Vec<f64> = (0..runs).map(&mut measure).collect();
    values.sort_by(f64::total_cmp);
    values[runs / 2]
}

/// Returns the most memory that a live process has had resident, in MB.
fn peak_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with("VmHWM"))
        .unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        * 1024.0
        / 1e6
}
