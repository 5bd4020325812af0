//! A result that takes a while, such as a review. It is worked out on a [`Job`], so that keys are
//! answered meanwhile, and dropping it stops the work.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::job::{Job, Waker};

/// How often a page that waits for a result shows the progress.
const POLL_INTERVAL: Duration = Duration::from_millis(80);

/// A result of type `T` that is being worked out. `P` is the type of the work's progress reports.
pub(crate) struct Slow<T, P = ()> {
    job: Job<T>,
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
        let progress = Arc::<Mutex<Option<P>>>::default();
        let latest = progress.clone();
        let job = Job::start(waker, move |cancel, results| {
            let report = |progress: P| {
                if let Ok(mut latest) = latest.lock() {
                    *latest = Some(progress);
                }
            };
            // Sending fails only if the page has closed, and then nobody wants the result.
            let _ = results.send(work(cancel, &report));
        });
        Self {
            job,
            result: None,
            progress,
        }
    }

    /// Collects the result, if it has come. A page calls this from its `tick`.
    pub(crate) fn poll(&mut self) {
        if self.result.is_none() {
            self.result = self.job.results().next();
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
