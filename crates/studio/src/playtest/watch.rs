//! Notices when a file changes, without waking the window until it does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

/// Polling works alike for editors that replace the file, and on network drives.
const INTERVAL: Duration = Duration::from_millis(300);

pub struct Watch {
    pub path: PathBuf,
    has_changed: Arc<AtomicBool>,
}

impl Watch {
    pub fn new(path: &Path, window: &egui::Context) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (flag, file, window) = (Arc::downgrade(&has_changed), path.to_owned(), window.clone());
        let mut known = stamp(path);
        std::thread::spawn(move || {
            let mut before = known;
            while let Some(flag) = flag.upgrade() {
                // A file that is gone, or still changing, is in the middle of being saved.
                let now = stamp(&file);
                if now.is_some() && now == before && now != known {
                    known = now;
                    flag.store(true, Relaxed);
                    window.request_repaint();
                }
                before = now;
                std::thread::sleep(INTERVAL);
            }
        });
        Self { path: path.to_owned(), has_changed }
    }

    /// Whether the file has changed since this was last asked.
    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Relaxed)
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
