//! The solver on its own thread, so that thinking never holds up a key.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};

use twenty48_core::Board;
use twenty48_solver::{Effort, Solver};

use crate::screen::Message;

/// A board, and the flag that calls off the work on it.
type Job = (Board, Arc<AtomicBool>);

pub(crate) struct Thinker {
    answers: Sender<Message>,
    /// Started on first use.
    worker: Option<Sender<Job>>,
    job: Option<Job>,
}

impl Thinker {
    pub(crate) fn new(answers: Sender<Message>) -> Self {
        Self { answers, worker: None, job: None }
    }

    /// Works on `board` and drops any other job. Asking again for the same changes nothing.
    pub(crate) fn think_about(&mut self, board: Option<&Board>, effort: Effort) {
        if self.job.as_ref().map(|job| &job.0) == board {
            return;
        }
        if let Some((_, cancel)) = self.job.take() {
            cancel.store(true, Ordering::Relaxed);
        }
        self.job = board.map(|board| (*board, Arc::default()));
        if let Some(job) = &self.job {
            let worker = self.worker.get_or_insert_with(|| spawn(effort, self.answers.clone()));
            let _ = worker.send(job.clone());
        }
    }
}

fn spawn(effort: Effort, answers: Sender<Message>) -> Sender<Job> {
    let (sender, jobs) = mpsc::channel::<Job>();
    std::thread::spawn(move || {
        let mut solver = Solver::new(effort);
        for (board, cancel) in jobs {
            let best = solver.best_move_until(&board, &cancel);
            if let Some(direction) = best.filter(|_| !cancel.load(Ordering::Relaxed)) {
                let _ = answers.send(Message::Answer(board, direction));
            }
        }
    });
    sender
}
