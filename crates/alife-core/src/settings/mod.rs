//! Settings that know their own key, unit, range and default.
//!
//! A settings struct has plain public fields. The [`Settings`] trait adds access by dotted key, so
//! that scenario files, the C library, saves and the generated reference all follow from one
//! declaration. Saved as key and text pairs, settings stay loadable when more are added.

pub(crate) mod declare;
mod error;
mod value;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use declare::Field;
pub use error::SettingError;
pub use value::{Kind, Value};

/// What is known of one setting.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// Its dotted path.
    pub key: String,
    /// What it does.
    pub description: String,
    /// What sort of value it takes.
    pub kind: Kind,
    /// Whether it also takes `none`.
    pub optional: bool,
    /// Its unit; for a duration, its clock.
    pub unit: Option<&'static str>,
    /// Its least and greatest value; for a duration, in seconds.
    pub range: Option<(f64, f64)>,
    /// Whether it can be changed on a running world.
    pub live: bool,
    /// Whether its text may be several values, one on each line, which a file writes as a list.
    pub several: bool,
    /// Its value, as [`Settings::set`] reads it.
    pub value: String,
}

impl Setting {
    fn check_range(&self, value: &dyn Value) -> Result<(), SettingError> {
        let (Some((least, greatest)), Some(magnitude)) = (self.range, value.magnitude()) else {
            return Ok(());
        };
        if (least..=greatest).contains(&magnitude) {
            return Ok(());
        }
        let show = |limit: f64| {
            if self.kind == Kind::Duration {
                crate::Span::from_secs_f64(limit).to_string()
            } else {
                limit.to_string()
            }
        };
        let cause = format!("{} is not from {} to {}", value.text(), show(least), show(greatest));
        Err(SettingError::invalid(&self.key, cause))
    }
}

/// Access to a settings struct by dotted key. Declare one with [`settings!`](crate::settings!), which
/// is the only way to implement this trait.
pub trait Settings: Field + Clone + Default {
    /// Every setting with its present value, in the order declared.
    fn describe(&self) -> Vec<Setting> {
        let mut all = Vec::new();
        self.clone().visit(Setting::default(), &mut |setting, _| all.push(setting));
        all
    }

    /// One setting with its present value.
    ///
    /// # Errors
    /// If no setting has that key.
    fn setting(&self, key: &str) -> Result<Setting, SettingError> {
        let found = self.describe().into_iter().find(|setting| setting.key == key);
        found.ok_or_else(|| SettingError::unknown(key))
    }

    /// Sets one value from text, or changes nothing. Contradictions between settings are left to
    /// [`validate`](Self::validate), since the next change may resolve them.
    ///
    /// # Errors
    /// If no setting has that key, or the value is malformed or out of range.
    fn set(&mut self, key: &str, text: &str) -> Result<(), SettingError> {
        let mut changed = self.clone();
        let mut result = Err(SettingError::unknown(key));
        changed.visit(Setting::default(), &mut |setting, value| {
            if setting.key == key {
                result = value
                    .read(text.trim())
                    .map_err(|cause| SettingError::invalid(key, cause))
                    .and_then(|()| setting.check_range(value));
            }
        });
        changed.after_set(key);
        result.map(|()| *self = changed)
    }

    /// Every value that is out of range, then every contradiction.
    fn problems(&self) -> Vec<SettingError> {
        let mut problems = Vec::new();
        self.clone().visit(Setting::default(), &mut |setting, value| {
            problems.extend(setting.check_range(value).err());
        });
        self.contradictions("", &mut problems);
        problems
    }

    /// The first of the [`problems`](Self::problems), if there is one.
    ///
    /// # Errors
    /// If a value is out of range or at odds with another.
    fn validate(&self) -> Result<(), SettingError> {
        self.problems().into_iter().next().map_or(Ok(()), Err)
    }
}
