//! The `twenty48-plain` program. Its code is in this crate's library.

fn main() -> std::process::ExitCode {
    twenty48_cli_plain::main()
}
