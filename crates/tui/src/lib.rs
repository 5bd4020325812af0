//! What twenty48's full-screen front-ends share: keys, pages, drawing, themes and animation.
//!
//! A front-end is a [`Terminal`]: it turns its library's events into [`Key`]s, and a
//! [`Screen`]'s [`Paint`]s into its library's commands. Nothing here uses such a library.
//!
//! Each module uses only those below it:
//!
//! | Module | Holds |
//! |---|---|
//! | `program`, `options` | the command line, and the last words in the scrollback |
//! | `terminal` | the trait, signals, and the loop that waits |
//! | `pages` | each page, with its state, bindings and drawing |
//! | `coach` | the solver's work for the pages: one board's risks, and reviews of games |
//! | `job` | work on another thread, which can be called off |
//! | `widgets` | board, comparison, header, footer, plots |
//! | `style`, `input` | themes and painting; keys and what they are bound to |

mod coach;
mod input;
mod job;
mod options;
mod pages;
mod program;
mod style;
mod terminal;
mod widgets;

pub use input::{Frame, Framer, Key};
pub use program::main;
pub use style::{Color, Paint};
pub use terminal::{Keys, Screen, Step, Terminal};
