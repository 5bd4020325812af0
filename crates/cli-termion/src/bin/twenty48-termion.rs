//! The program.

fn main() -> std::process::ExitCode {
    twenty48_cli_termion::main()
}
