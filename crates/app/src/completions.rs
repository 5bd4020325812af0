//! Writes the script with which a shell completes the options and subcommands.

use clap_complete::Shell;

pub(crate) fn script(shell: Shell, command: &mut clap::Command) -> String {
    let name = command.get_name().to_owned();
    if shell != Shell::Bash {
        return generate(shell, command, &name);
    }
    // The generator for bash spells a hyphen in two ways, and so loses every subcommand. It is
    // therefore given a name without hyphens, and the real name is put back where the script
    // registers itself.
    let safe_name = name.replace('-', "_");
    generate(shell, command, &safe_name).replace(
        &format!("default {safe_name}\n"),
        &format!("default {name}\n"),
    )
}

fn generate(shell: Shell, command: &mut clap::Command, name: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, command, name, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
