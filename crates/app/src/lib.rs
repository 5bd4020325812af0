//! Provides what all twenty48 front-ends share: options, the game loop, saving and subcommands.
//!
//! A front-end implements [`Renderer`] and [`Input`], and hands itself to a [`Session`]. Here is a
//! complete front-end. It needs the crates `twenty48-app` and `clap`:
//!
//! ```no_run
#![doc = include_str!("../examples/lines.rs")]
//! ```
//!
//! To play with no command line and no files, call [`Session::new`] and then [`Session::step`].
//!
//! Each module uses only those below it in this table:
//!
//! | Module | Holds |
//! |---|---|
//! | `program` | the way from the command line to the exit status |
//! | `named` | finding the games given to `review` and `drill`, and running `review` |
//! | `report`, `manual`, `completions` | what the subcommands and the coach print |
//! | `start`, `simulation` | which game the options ask for, and running `simulate` |
//! | `options` | the command line |
//! | `session` | the loop, and what each command does |
//! | `frontend` | the two traits, and what passes through them |
//! | `coach` | reviews, the habit, practices, drills and lessons |
//! | `progress` | the display of how far a long job has got |
//! | `bests` | the score to beat, and the daily game |
//! | `storage` | games on disk |
//! | `error`, `event`, `seed`, `text` | errors, what a command did, seeds, and text for people |

mod bests;
pub mod coach;
mod completions;
mod error;
mod event;
mod frontend;
mod manual;
mod named;
mod options;
mod program;
mod progress;
mod report;
mod seed;
mod session;
mod simulation;
mod start;
mod storage;
mod text;

pub use bests::Daily;
pub use error::Error;
pub use event::Event;
pub use frontend::{Command, Input, Renderer, View};
pub use options::Options;
pub use program::{called_name, main, main_with_manual};
pub use session::Session;
pub use storage::{Date, GameId, Library, Listing, Outcome, Saving, StoredGame};
pub use text::{Format, Grid, Spoken, counted, percent, printable};
