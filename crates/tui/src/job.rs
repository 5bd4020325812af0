//! Runs slow work on another thread, so that the screen still answers keys while the solver thinks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

/// A function that tells the screen that a job has ended.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Work that runs on its own thread and sends results of type `T`.
///
/// Dropping the job asks the work to stop, but does not wait for it.
pub(crate) struct Job<T> {
    results: Receiver<T>,
    cancel: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work` on a new thread. It is given a flag that is set when it should stop, and a
    /// sender for its results.
    pub(crate) fn start(
        waker: &Waker,
        work: impl FnOnce(&AtomicBool, &Sender<T>) + Send + 'static,
    ) -> Self {
        let (sender, results) = mpsc::channel();
        let cancel = Arc::new(AtomicBool::new(false));
        let is_cancelled = Arc::clone(&cancel);
        let wake = Arc::clone(waker);
        std::thread::spawn(move || {
            work(&is_cancelled, &sender);
            wake();
        });
        Self { results, cancel }
    }

    /// Returns the results that have arrived since the last call, without waiting for more.
    pub(crate) fn results(&self) -> impl Iterator<Item = T> {
        self.results.try_iter()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
