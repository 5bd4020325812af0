//! Runs cargo at the top of the workspace, for this platform or for another.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) const FRONT_ENDS: [&str; 3] = ["crossterm", "termion", "plain"];

/// Returns the top folder of the workspace.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the workspace")
}

/// Returns the folder that cargo builds in.
pub(crate) fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

#[derive(clap::Args, Default)]
pub(crate) struct Target {
    /// The platform to build for [default: this one]
    #[arg(long = "target", value_name = "TRIPLE")]
    pub(crate) triple: Option<String>,
}

impl Target {
    pub(crate) fn is_windows(&self) -> bool {
        self.triple
            .as_ref()
            .map_or(cfg!(windows), |triple| triple.contains("windows"))
    }

    /// Returns the front-ends that can run on this platform. Termion does not support Windows.
    pub(crate) fn front_ends(&self) -> impl Iterator<Item = &'static str> {
        FRONT_ENDS
            .into_iter()
            .filter(|&name| name != "termion" || !self.is_windows())
    }

    /// Builds one front-end for release.
    pub(crate) fn build(&self, front_end: &str) -> Result<()> {
        Cargo::new(&format!(
            "build --release --package twenty48-cli-{front_end}"
        ))
        .target(self)
        .run()
    }
}

/// A cargo command that is being put together.
pub(crate) struct Cargo(Command);

impl Cargo {
    /// Starts a command with these `args`, which are split at spaces.
    pub(crate) fn new(args: &str) -> Self {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.current_dir(root()).args(args.split(' '));
        Self(command)
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item = String>) -> Self {
        self.0.args(args);
        self
    }

    pub(crate) fn target(self, target: &Target) -> Self {
        self.args(
            target
                .triple
                .iter()
                .map(|triple| format!("--target={triple}")),
        )
    }

    pub(crate) fn env(mut self, name: &str, value: &str) -> Self {
        self.0.env(name, value);
        self
    }

    /// Shows the command and runs it, with its output on the terminal.
    pub(crate) fn run(mut self) -> Result<()> {
        eprintln!("$ {}", self.line());
        self.0.stdout(Stdio::inherit());
        self.output().map(drop)
    }

    /// Runs the command and returns its standard output. It is an error if the command fails.
    pub(crate) fn output(mut self) -> Result<String> {
        let output = self
            .0
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        ensure!(output.status.success(), "`{}` failed", self.line());
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Returns the command as a person would type it.
    fn line(&self) -> String {
        self.0.get_args().fold("cargo".into(), |line, arg| {
            format!("{line} {}", arg.display())
        })
    }
}
