//! Speed and memory of the release binaries, each beside its target. See docs/performance.md.

#[cfg(target_os = "linux")]
mod linux;

fn main() {
    #[cfg(target_os = "linux")]
    linux::run(std::env::args().skip(1).find(|arg| !arg.starts_with('-')));
    #[cfg(not(target_os = "linux"))]
    eprintln!("The benchmarks read /proc, so they run only on Linux.");
}
