//! Games on disk. Each is one record in one file; scores are worked out from those.

mod file;
mod index;
mod keeper;
mod shelf;
mod shortlist;
mod store;

pub(crate) use file::read;
pub(crate) use keeper::Keeper;
pub(crate) use shelf::Stored;
pub(crate) use store::Store;
