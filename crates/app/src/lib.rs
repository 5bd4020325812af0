//! What every twenty48 front-end shares: options, the loop, saving and the subcommands.
//!
//! A front-end implements [`Renderer`] and [`Input`], and hands itself to a [`Session`]. This is a
//! whole one. It needs the crates `twenty48-app` and `clap`:
//!
//! ```no_run
#![doc = include_str!("../examples/lines.rs")]
//! ```
//!
//! With no command line and no files, make a [`Session::new`] and call [`Session::step`].

mod completions;
mod error;
mod frontend;
mod judged;
mod manual;
mod options;
mod program;
mod progress;
mod report;
mod session;
mod simulation;
mod standing;
mod start;
mod storage;
mod text;

pub use error::Error;
pub use frontend::{Command, Event, Input, Renderer, Saving, View};
pub use options::Options;
pub use program::{called_name, main, main_with_manual};
pub use session::Session;
pub use standing::Daily;
pub use storage::{Date, GameId, Library, Listing, Outcome, StoredGame};
pub use text::{Format, Grid, Spoken, counted, percent, printable};
