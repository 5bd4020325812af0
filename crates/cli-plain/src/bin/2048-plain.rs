//! The same program by its other name, which PowerShell cannot start.

fn main() -> std::process::ExitCode {
    twenty48_cli_plain::main()
}
