//! The pages, and the stack that they lie on. No page knows another, so a page asks the stack to
//! open the next one.
//!
//! The rules of coaching are in `twenty48_app::coach`. The pages only draw them, and run their slow
//! work in the background.
//!
//! Each file here uses only those below it:
//!
//! | File | Job |
//! |---|---|
//! | `tests`, `stack` | the pages that are open, and tests of them as text |
//! | `game`, `replay`, `games`, `menu`, `help` | playing, watching, and choosing what to play |
//! | `review`, `mistake`, `practice`, `drill` | learning from mistakes; `drill` also shows a quiz |
//! | `course`, `challenge` | the list of lessons, and the lessons that are played |
//! | `figures`, `game_table` | the two halves of the games page |
//! | `hint`, `pace` | the banner of a hint; the speed of autoplay and of a replay |
//! | `consultation` | a page's requests to the coach, in the background |
//! | `esc_guard` | which keys after an Esc may not change the game |
//! | `page`, `keys` | what a page is, and the keys that several pages share |

mod challenge;
mod consultation;
mod course;
mod drill;
mod esc_guard;
mod figures;
mod game;
mod game_table;
mod games;
mod help;
mod hint;
mod keys;
mod menu;
mod mistake;
mod pace;
mod page;
mod practice;
mod replay;
mod review;
mod stack;
#[cfg(test)]
mod tests;

pub(crate) use page::Response;
pub(crate) use stack::{Setup, Stack, manual};
