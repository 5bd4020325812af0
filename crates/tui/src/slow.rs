//! A result that takes a while, such as a review. It is worked out on another thread, so that keys
//! are answered meanwhile.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A function that tells the screen that some work has ended.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// How often a page that waits for a result shows the progress.
const POLL_INTERVAL: Duration = Duration::from_millis(80);

/// A result of type `T` that is being worked out. `P` is the type of the work's progress reports.
///
/// Dropping it asks the work to stop, but does not wait for that.
pub(crate) struct Slow<T, P = ()> {
    receiver: Receiver<T>,
    cancel: Arc<AtomicBool>,
    result: Option<T>,
    /// Only the latest progress is kept, so it cannot pile up while another page is on top.
    progress: Arc<Mutex<Option<P>>>,
}

impl<T: Send + 'static, P: Send + 'static> Slow<T, P> {
    /// Starts `work` on another thread. `work` is given the flag that cancels it, and a function to
    /// report its progress to.
    pub(crate) fn start(
        waker: &Waker,
        work: impl FnOnce(&AtomicBool, &dyn Fn(P)) -> T + Send + 'static,
    ) -> Self {
        let (sender, receiver) = mpsc::channel();
        let cancel = Arc::new(AtomicBool::new(false));
        let progress = Arc::new(Mutex::new(None));
        let (is_cancelled, latest, wake) = (cancel.clone(), progress.clone(), waker.clone());
        std::thread::spawn(move || {
            let report = |progress: P| {
                if let Ok(mut latest) = latest.lock() {
                    *latest = Some(progress);
                }
            };
            // Sending fails only if the page has closed, and then nobody wants the result.
            let _ = sender.send(work(&is_cancelled, &report));
            wake();
        });
        Self {
            receiver,
            cancel,
            result: None,
            progress,
        }
    }

    /// Collects the result, if it has come. A page calls this from its `tick`.
    pub(crate) fn poll(&mut self) {
        if self.result.is_none() {
            self.result = self.receiver.try_recv().ok();
        }
    }

    /// Returns the result, once [`poll`](Self::poll) has seen it.
    pub(crate) fn get(&self) -> Option<&T> {
        self.result.as_ref()
    }

    /// Hands the result over, if it has come.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.poll();
        self.result.take()
    }

    /// Returns the progress that was reported since the last call, if any was.
    pub(crate) fn take_progress(&self) -> Option<P> {
        self.progress.lock().ok()?.take()
    }

    /// Returns when to poll again, or `None` once the result has been collected.
    pub(crate) fn due(&self, now: Instant) -> Option<Instant> {
        self.result.is_none().then_some(now + POLL_INTERVAL)
    }
}

impl<T, P> Drop for Slow<T, P> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
