//! What all twenty48 front-ends share: the two traits, the loop between them, and the command line.
//!
//! A front-end implements [`Renderer`] and [`Input`], and hands itself to a [`Session`]. Here is a
//! complete front-end. It needs the crates `twenty48-app` and `clap`:
//!
//! ```no_run
#![doc = include_str!("../examples/lines.rs")]
//! ```
//!
//! To play with no command line and no files, call [`Session::new`] and then [`Session::step`]. To
//! use the [`coach`], send it an `Ask`, and print what it has to say:
//!
//! ```
//! use twenty48_app::coach::Ask;
//! use twenty48_app::{Command, Format, Session};
//! use twenty48_core::{Direction, Game};
//!
//! let mut session = Session::new(Game::new(4, 1)?);
//! for direction in Direction::ALL.repeat(100) {
//!     session.step(Command::Move(direction));
//! }
//! session.step(Command::Coach(Ask::Drill));
//! assert!(session.view().coach.say(Format::Text).contains("Which move is best?"));
//!
//! // While the drill is open, a move answers its question and leaves the game alone.
//! let answer = session.view().position.board().legal_moves().next().unwrap();
//! session.step(Command::Move(answer));
//! assert!(session.view().coach.say(Format::Text).contains("Type next"));
//! # Ok::<(), twenty48_core::BoardError>(())
//! ```
//!
//! Read the modules in this order:
//!
//! | Module | Holds |
//! |---|---|
//! | `frontend`, `event` | the two traits, and what passes through them |
//! | `session`, `bests` | the loop, what each command does, and the score to beat |
//! | `options`, `program` | the command line, and the way from it to the exit status |
//! | `start`, `named` | which games the command line asks for |
//! | `simulation`, `manual`, `completions` | the subcommands that need no game |

mod bests;
mod completions;
mod error;
mod event;
mod frontend;
mod manual;
mod named;
mod options;
mod program;
mod progress;
mod seed;
mod session;
mod simulation;
mod start;

pub use bests::Daily;
pub use error::Error;
pub use event::Event;
pub use frontend::{Command, Input, Renderer, View};
pub use options::Options;
pub use program::{called_name, main, main_with_manual};
pub use session::Session;
pub use twenty48_coach::{self as coach, Format, Grid, Spoken, counted};
pub use twenty48_store::{GameId, Outcome, Saving, StoredGame, printable};
