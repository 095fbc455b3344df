//! The system's file dialogs.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A question for a path.
#[derive(Clone, Debug)]
pub enum Dialog {
    /// An existing file with one of these endings.
    Open(&'static [&'static str]),
    /// An existing folder, under this title.
    Folder(&'static str),
    /// Where to save, with a suggestion.
    Save(PathBuf),
}

/// Shows a dialog and waits for the answer. Tests bring their own.
pub type Chooser = Arc<dyn Fn(Dialog) -> anyhow::Result<Option<PathBuf>> + Send + Sync>;

/// Asks with the desktop's own dialog.
pub fn system_dialog(dialog: Dialog) -> anyhow::Result<Option<PathBuf>> {
    let (opened, system) = (Instant::now(), rfd::FileDialog::new());
    let path = match dialog {
        Dialog::Open(endings) => system
            .add_filter(endings.join(", "), endings)
            .add_filter("All files", &["*"])
            .pick_file(),
        Dialog::Folder(title) => system.set_title(title).pick_folder(),
        Dialog::Save(suggested) => system
            .set_directory(std::path::absolute(suggested.with_file_name("."))?)
            .set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy())
            .save_file(),
    };
    // rfd answers alike for a dialog that was cancelled and for one that never came up.
    anyhow::ensure!(
        path.is_some() || opened.elapsed() > Duration::from_millis(250),
        "No file dialog could be shown. On Linux, install xdg-desktop-portal or zenity."
    );
    Ok(path)
}
