//! Gives each test a scratch folder and a clean environment, so that no test touches a player's
//! data or depends on their settings.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use twenty48_core::Game;

/// A scratch folder in which programs run, with a data folder of their own.
pub struct Sandbox(tempfile::TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Sandbox {
    /// Returns the path of `name` inside the sandbox. The data folder is named `data`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes the file `name`.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Returns the text of the file `name`.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns a command that runs in the sandbox, as if in a terminal with 256 colours and UTF-8.
    pub fn command(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(args)
            .current_dir(self.0.path())
            .env("TWENTY48_DATA_DIR", self.path("data"));
        command
            .env("TERM", "xterm-256color")
            .env("TZ", "UTC")
            .env("LC_ALL", "C.UTF-8")
            .env("HOME", self.0.path());
        let inherited_settings = [
            "TWENTY48_THEME",
            "TWENTY48_KEYS",
            "TWENTY48_FORMAT",
            "TWENTY48_LEVEL",
            "TWENTY48_TODAY",
            "COLORTERM",
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "STY",
            "XDG_DATA_HOME",
            "ENV",
        ];
        for name in inherited_settings {
            command.env_remove(name);
        }
        command
    }

    /// Returns the game files of one size in the data folder, sorted by name.
    pub fn files(&self, size: usize) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(&format!("data/games/{size}x{size}")));
        let mut paths: Vec<_> = entries
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "2048"));
        paths.sort();
        paths
    }

    /// Returns the games of one size in the data folder, sorted by the names of their files.
    pub fn games(&self, size: usize) -> Vec<Game> {
        self.files(size)
            .iter()
            .map(|file| self.load(file))
            .collect()
    }

    /// Reads the game in a file.
    pub fn load(&self, file: impl AsRef<Path>) -> Game {
        Game::from_record(&fs::read(self.0.path().join(file)).unwrap()).unwrap()
    }

    /// Puts a game into the data folder.
    pub fn store(&self, name: &str, game: &Game) -> PathBuf {
        let folder = self.path(&format!("data/games/{0}x{0}", game.board().size()));
        fs::create_dir_all(&folder).unwrap();
        let path = folder.join(format!("{name}.2048"));
        fs::write(&path, game.record()).unwrap();
        path
    }
}

/// Builds the three front-ends and returns the folder that holds them.
///
/// Cargo gives a test only its own package's binaries, and some tests need them all.
pub fn build(profile: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--quiet",
        "--message-format=json",
        "--profile",
        profile,
    ]);
    cargo.args(["--workspace", "--bins", "--exclude", "xtask"]);
    let output = cargo.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let binary = messages
        .flatten()
        .find_map(|message| message["executable"].as_str().map(PathBuf::from));
    binary.unwrap().parent().unwrap().to_owned()
}

/// Copies a folder as `cp -r` does, so the copies get the current time as their date.
pub fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let source = entry.path();
        let copy = to.join(entry.file_name());
        if source.is_dir() {
            copy_tree(&source, &copy);
        } else {
            fs::write(copy, fs::read(source).unwrap()).unwrap();
        }
    }
}
