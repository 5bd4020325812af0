//! Games on disk. Each is one record in one file; scores are worked out from those.

mod file;
mod index;
mod keeper;
mod store;

pub(crate) use file::read;
pub(crate) use keeper::Keeper;
pub(crate) use store::{Store, Stored};
