//! Work on another thread, so that thinking never holds up a key.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};

/// Tells the screen that a job has ended.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Dropping it calls the work off, and does not wait for that.
pub(crate) struct Job<T> {
    results: Receiver<T>,
    cancel: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` is given the flag that calls it off, and where to send its results.
    pub(crate) fn start(
        waker: &Waker,
        work: impl FnOnce(&AtomicBool, &Sender<T>) + Send + 'static,
    ) -> Self {
        let ((sender, results), cancel) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let (flag, wake) = (cancel.clone(), waker.clone());
        std::thread::spawn(move || {
            work(&flag, &sender);
            wake();
        });
        Self { results, cancel }
    }

    /// What has come since the last call.
    pub(crate) fn results(&self) -> impl Iterator<Item = T> {
        self.results.try_iter()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
