//! Assesses a board while the player thinks, so that their move can be judged at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use twenty48_solver::Assessment;

use crate::CoachPosition;

/// The latest position that was prepared. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assessor(Arc<Mutex<Option<Arc<Job>>>>);

#[derive(Debug)]
struct Job {
    position: CoachPosition,
    cancel: AtomicBool,
    /// The result, which is `None` if the job was cancelled.
    assessment: OnceLock<Option<Assessment>>,
}

impl Assessor {
    /// Starts to assess `position` on another thread, and cancels the work on any other position.
    pub(crate) fn prepare(&self, position: CoachPosition) {
        let mut latest = self.latest();
        if latest.as_ref().is_some_and(|job| job.position == position) {
            return;
        }
        let job = Arc::new(Job {
            position,
            cancel: AtomicBool::new(false),
            assessment: OnceLock::new(),
        });
        if let Some(outdated) = latest.replace(job.clone()) {
            outdated.cancel.store(true, Ordering::Relaxed);
        }
        std::thread::spawn(move || job.finish());
    }

    /// Returns the assessment of `position`. If that was prepared, only the rest of its work is
    /// waited for. Returns `None` if no move is left, or once `cancel` is set.
    pub(crate) fn assess(
        &self,
        position: &CoachPosition,
        cancel: &AtomicBool,
    ) -> Option<Assessment> {
        let prepared = self
            .latest()
            .clone()
            .filter(|job| job.position == *position);
        prepared
            .and_then(|job| job.finish())
            .or_else(|| position.assess(cancel))
    }

    fn latest(&self) -> MutexGuard<'_, Option<Arc<Job>>> {
        self.0.lock().expect("replacing a job does not panic")
    }
}

impl Job {
    /// Does the work, or waits for the thread that is doing it.
    fn finish(&self) -> Option<Assessment> {
        let assess = || self.position.assess(&self.cancel);
        self.assessment.get_or_init(assess).clone()
    }
}
