//! The pages, and the stack that they lie on. No page knows another: it asks the stack to open it.

mod game;
mod games;
mod help;
mod pace;
mod page;
mod replay;
mod review;
mod stack;
#[cfg(test)]
mod tests;

pub(crate) use page::Response;
pub(crate) use stack::{Stack, manual};
