//! A director in a file, for a game in any language.

use std::path::{Path, PathBuf};

use formicary_waves::{Director, Gene, Results, Settings, SettingsError, Wave, shooter};

use crate::files::{self, FileError};

/// One player's director and the file that keeps it. Only [`save`](Self::save) writes, so the
/// file is as it was after any error.
#[derive(Debug)]
pub struct Profile {
    path: PathBuf,
    director: Director,
    seed: u64,
    is_new: bool,
}

impl Profile {
    /// Reads the file or, if there is none, starts a director with the shooter's settings.
    pub fn open(path: &Path, seed: u64) -> Result<Self, FileError> {
        let is_new = !path.try_exists().map_err(|error| FileError::new(path, error))?;
        let director = if is_new {
            Director::new(shooter::settings(), seed).expect("the shooter's settings are sound")
        } else {
            Director::load(&files::read_text(path)?).map_err(|error| FileError::new(path, error))?
        };
        Ok(Self { path: path.to_owned(), director, seed, is_new })
    }

    /// Whether the file did not exist.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// The director.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// Changes the settings. Only a new profile can take other genes, and with genes of other
    /// names it drops the shooter's patterns.
    pub fn configure(&mut self, mut settings: Settings) -> Result<(), SettingsError> {
        if !self.is_new {
            return self.director.set_settings(settings);
        }
        let inherited = self.director.settings();
        let same_names =
            settings.genes.iter().map(Gene::name).eq(inherited.genes.iter().map(Gene::name));
        if !same_names && settings.patterns == inherited.patterns {
            settings.patterns.clear();
        }
        self.director = Director::new(settings, self.seed)?;
        Ok(())
    }

    /// Takes one step on the [`Results`] in a JSON file.
    pub fn step(&mut self, path: &Path) -> Result<&Wave, FileError> {
        let results: Results = serde_json::from_str(&files::read_text(path)?)
            .map_err(|error| FileError::new(path, error))?;
        self.director.next(&results).map_err(|error| FileError::new(path, error))
    }

    /// Replaces the file, whole or not at all.
    pub fn save(&self) -> Result<(), FileError> {
        files::write(&self.path, self.director.save() + "\n")
    }
}
