//! Where the keys of a request got their values, for error messages.

use misaligned_capture::output::is_png;

use crate::{cli::Options, preset::LIBRARY};

#[derive(Clone, Default)]
pub struct KeyOrigins {
    /// The built-in name, preset file or PNG that was loaded.
    source: Option<String>,
    /// Each key that an option set, with that option as typed. Later ones take precedence.
    options: Vec<(String, String)>,
}

impl KeyOrigins {
    pub fn new(source: &str) -> Self {
        Self {
            source: Some(source.into()),
            options: Vec::new(),
        }
    }

    /// Records the `options` that can cause a limit to be exceeded.
    pub fn add_options(&mut self, options: &Options) {
        for assignment in &options.set {
            let key = assignment.split('=').next().unwrap_or_default().trim();
            self.add_option("--set", key);
        }
        let level = options.level.map(|level| level.to_string());
        for (key, value) in [("roots", &options.roots), ("level", &level)] {
            self.options.extend(
                value
                    .iter()
                    .map(|value| (key.into(), format!("--{key} {value}"))),
            );
        }
    }

    /// Records that the option `flag` sets `key`.
    pub fn add_option(&mut self, flag: &str, key: &str) {
        self.options
            .push((key.to_ascii_lowercase(), format!("{flag} {key}")));
    }

    /// The option or the `file:line` that sets each of `keys`, or else the source.
    pub fn describe(&self, keys: &[&str]) -> Option<String> {
        let origins: Vec<String> = keys.iter().filter_map(|key| self.locate_key(key)).collect();
        if origins.is_empty() {
            self.source.clone()
        } else {
            Some(origins.join(", "))
        }
    }

    fn locate_key(&self, key: &str) -> Option<String> {
        if let Some((_, option)) = self.options.iter().rfind(|(own, _)| own == key) {
            return Some(option.clone());
        }
        let source = self
            .source
            .as_ref()
            .filter(|source| !is_png(source.as_ref()))?;
        let (path, line) = LIBRARY.locate_key(source, key)?;
        Some(format!("{}:{line}", path.display()))
    }
}
