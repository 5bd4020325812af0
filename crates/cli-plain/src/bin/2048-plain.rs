//! The same program as `twenty48-plain`, under a shorter name. Both names exist because PowerShell
//! reads a command that starts with a digit as an expression.

fn main() -> std::process::ExitCode {
    twenty48_cli_plain::main()
}
