//! Shell completion scripts.

use clap_complete::Shell;

pub(crate) fn script(shell: Shell, command: &mut clap::Command) -> String {
    let name = command.get_name().to_owned();
    // The generator for bash spells a hyphen in two ways, and so loses every subcommand.
    let spelt = if shell == Shell::Bash {
        name.replace('-', "_")
    } else {
        name.clone()
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, command, &spelt, &mut script);
    String::from_utf8_lossy(&script)
        .replace(&format!("default {spelt}\n"), &format!("default {name}\n"))
}
