//! Work on another thread, with progress and cancelling.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::Desk;

/// How soon the window shows new progress.
const REFRESH: Duration = Duration::from_millis(80);

/// Something to do to a tab later, on the interface thread.
pub type Then<T> = Box<dyn FnOnce(&mut T, &mut Desk<T>) -> Result<()> + Send>;

enum News<T> {
    Interim(Then<T>),
    Done(Then<T>),
}

#[derive(Default)]
struct Gauge {
    /// The bits of the share that is done.
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

/// The working thread's end of a [`Job`].
pub struct Worker<T> {
    gauge: Arc<Gauge>,
    news: Sender<News<T>>,
    window: egui::Context,
}

impl<T> Worker<T> {
    /// Shows that a `share` of the work is done, and says whether to go on.
    pub fn progress(&self, share: f64) -> bool {
        self.gauge.share.store((share as f32).to_bits(), Relaxed);
        self.window.request_repaint_after(REFRESH);
        !self.is_cancelled()
    }

    pub fn is_cancelled(&self) -> bool {
        self.gauge.is_cancelled.load(Relaxed)
    }

    /// Hands the tab an interim result.
    pub fn post(&self, then: impl FnOnce(&mut T, &mut Desk<T>) -> Result<()> + Send + 'static) {
        self.send(News::Interim(Box::new(then)));
    }

    fn send(&self, news: News<T>) {
        // Nobody listens to a job that was dropped.
        _ = self.news.send(news);
    }
}

/// The window's end. Dropping it cancels the work, and discards what comes of it.
pub struct Job<T> {
    pub label: &'static str,
    pub is_done: bool,
    gauge: Arc<Gauge>,
    news: Receiver<News<T>>,
}

impl<T: 'static> Job<T> {
    pub fn start(
        label: &'static str,
        window: &egui::Context,
        work: impl FnOnce(&Worker<T>) -> Then<T> + Send + 'static,
    ) -> Self {
        let (gauge, (sender, news)) = (Arc::<Gauge>::default(), channel());
        let worker = Worker { gauge: gauge.clone(), news: sender, window: window.clone() };
        std::thread::spawn(move || worker.send(News::Done(work(&worker))));
        Self { label, is_done: false, gauge, news }
    }

    /// The next thing that the work has for its tab.
    pub fn next(&mut self) -> Option<Then<T>> {
        let (label, news) = (self.label, (!self.is_done).then(|| self.news.try_recv())?);
        self.is_done = matches!(news, Ok(News::Done(_)) | Err(TryRecvError::Disconnected));
        match news {
            Ok(News::Interim(then) | News::Done(then)) => Some(then),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Box::new(move |_, _| Err(anyhow!("{label} stopped on a bug in Formicary."))))
            }
        }
    }

    /// The share that is done, once the work has told it.
    pub fn share(&self) -> Option<f32> {
        Some(f32::from_bits(self.gauge.share.load(Relaxed))).filter(|&share| share > 0.0)
    }
}

impl<T> Job<T> {
    /// Asks the work to stop early. What it has found by then still arrives.
    pub fn cancel(&self) {
        self.gauge.is_cancelled.store(true, Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Wakes the window however the work ends, even in a panic.
impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.news = channel().0;
        self.window.request_repaint();
    }
}
