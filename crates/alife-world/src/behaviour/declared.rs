//! A behaviour's settings struct, whatever its type.

use alloc::vec::Vec;

use alife_core::settings::{Setting, SettingError, Settings};

/// Any struct that [`settings!`](super::settings!) declared.
pub trait DeclaredSettings {
    /// Every setting with its present value.
    fn present(&self) -> Vec<Setting>;
    /// Every setting with its default value.
    fn defaults(&self) -> Vec<Setting>;
    /// Sets one value from text, or changes nothing.
    fn change(&mut self, key: &str, value: &str) -> Result<(), SettingError>;
    /// Refuses values that are out of range or contradict each other.
    fn check(&self) -> Result<(), SettingError>;
}

impl<T: Settings> DeclaredSettings for T {
    fn present(&self) -> Vec<Setting> {
        self.describe()
    }

    fn defaults(&self) -> Vec<Setting> {
        T::default().describe()
    }

    fn change(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        self.set(key, value)
    }

    fn check(&self) -> Result<(), SettingError> {
        self.validate()
    }
}
