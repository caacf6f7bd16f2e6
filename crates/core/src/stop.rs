//! Asking a long search, from another thread, to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request that its clones share. Once made, it stands.
#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks every search that holds a clone to end.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// An error if the request has been made, so that a search cut short gives no answer.
    pub(crate) fn check(&self) -> crate::error::Result<()> {
        if self.is_requested() {
            return Err(std::io::Error::from(std::io::ErrorKind::Interrupted).into());
        }
        Ok(())
    }
}
