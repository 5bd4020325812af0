//! The pages, and the stack that they lie on. No page knows another: it asks the stack to open it.
//!
//! Each file here uses only those below it:
//!
//! | File | Job |
//! |---|---|
//! | `tests`, `stack` | the pages that are open |
//! | `game`, `replay`, `games`, `menu`, `help` | playing, watching, and choosing what to play |
//! | `review`, `practice`, `drill` | learning from mistakes |
//! | `figures`, `pace` | the top of the games page; the speed of autoplay and of a replay |
//! | `page` | what a page is |

mod drill;
mod figures;
mod game;
mod games;
mod help;
mod menu;
mod pace;
mod page;
mod practice;
mod replay;
mod review;
mod stack;
#[cfg(test)]
mod tests;

pub(crate) use page::Response;
pub(crate) use stack::{Stack, manual};
