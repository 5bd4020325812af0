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
//!
//! Each module uses only those below it:
//!
//! | Module | Holds |
//! |---|---|
//! | `program` | from the command line to the exit status |
//! | `report`, `manual`, `completions` | what the subcommands print |
//! | `start`, `judged`, `simulation` | which game the options ask for; the work of `review` and `simulate` |
//! | `options`, `progress` | the command line; how far a long job has got |
//! | `session` | the loop, and what each command does |
//! | `frontend` | the two traits, and what passes through them |
//! | `bests` | the score to beat, and the daily game |
//! | `storage` | games on disk |
//! | `error`, `text` | what the rest shares |

mod bests;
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
mod start;
mod storage;
mod text;

pub use bests::Daily;
pub use error::Error;
pub use frontend::{Command, Event, Input, Renderer, View};
pub use options::Options;
pub use program::{called_name, main, main_with_manual};
pub use session::Session;
pub use storage::{Date, GameId, Library, Listing, Outcome, Saving, StoredGame};
pub use text::{Format, Grid, Spoken, counted, percent, printable};
