//! Runs the core with the GIL released, while the calling thread listens for Ctrl-C.
//!
//! Each call starts threads of its own, so calls do not wait for each other. A shared pool would also
//! fail after a fork, because the child process does not inherit its threads.

use crate::values::raise;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;
use rollatlas_core::error::Result;
use rollatlas_core::stop::Stop;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);
/// The usual stack of a main thread, so that a job can recurse as deeply here as in the `rollatlas` program.
const STACK_BYTES: usize = 8 << 20;

pub fn on_one_core<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    run(py, ThreadPoolBuilder::new().num_threads(1), job)
}

pub fn on_all_cores<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    run(py, ThreadPoolBuilder::new(), job)
}

/// Runs the job on a new pool, and waits for its answer. On Ctrl-C it asks the job to stop and returns at
/// once, while the job ends in the background.
fn run<T: Send + 'static>(
    py: Python,
    threads: ThreadPoolBuilder,
    job: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    // Without a handler a panic would abort the interpreter. With one it only drops `sender`, and the
    // loop below sees `Disconnected`.
    let pool = threads.stack_size(STACK_BYTES).panic_handler(drop).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let (sender, receiver) = mpsc::channel();
    let stop = Stop::default();
    let stop_for_job = stop.clone();
    // Sending fails after Ctrl-C, when nobody waits for the answer.
    pool.spawn(move || drop(sender.send(job(&stop_for_job))));
    py.detach(move || {
        loop {
            match receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
                Ok(answer) => return answer.map_err(raise),
                Err(RecvTimeoutError::Timeout) => {
                    if let Err(interrupt) = Python::attach(|py| py.check_signals()) {
                        stop.request();
                        return Err(interrupt);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a defect in rollatlas: see the standard error"));
                }
            }
        }
    })
}
