//! The pages, and the stack that they lie on. No page knows another, so a page asks the stack to
//! open the next one.
//!
//! The rules of coaching are in `twenty48-coach`. The pages only draw its replies.
//!
//! | File | Job |
//! |---|---|
//! | `page`, `context`, `keys` | what a page is, what it is handed, and the keys that pages share |
//! | `stack`, `esc_filter` | the pages that are open, and which keys after an Esc may not change the game |
//! | `game`, `remarks`, `replay`, `pace` | playing and watching |
//! | `games`, `figures`, `game_table`, `menu` | choosing what to play |
//! | `review`, `mistake`, `tour` | looking at mistakes |
//! | `exercise`, `exercise_body`, `course` | practices, drills and lessons |
//! | `consultation`, `hint` | a page's requests to the coach, on another thread |

mod consultation;
mod context;
mod course;
mod esc_filter;
mod exercise;
mod exercise_body;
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
mod remarks;
mod replay;
mod review;
mod stack;
#[cfg(test)]
mod tests;
mod tour;

pub(crate) use page::Response;
pub(crate) use stack::{Setup, Stack, manual};
