use alloc::string::String;

/// Why a setting was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// No setting has that key.
    #[error("there is no setting `{key}`")]
    #[non_exhaustive]
    Unknown {
        /// The key asked for.
        key: String,
    },
    /// The value is malformed, out of range or at odds with another.
    #[error("`{key}`: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// The setting's dotted path.
        key: String,
        /// What is wrong with the value.
        cause: String,
    },
    /// The setting is fixed once the world is built.
    #[error("`{key}` cannot be changed on a running world")]
    #[non_exhaustive]
    NotLive {
        /// The setting's dotted path.
        key: String,
    },
}

impl SettingError {
    /// An [`Unknown`](Self::Unknown) error.
    pub fn unknown(key: impl Into<String>) -> Self {
        Self::Unknown { key: key.into() }
    }

    /// An [`Invalid`](Self::Invalid) error.
    pub fn invalid(key: impl Into<String>, cause: impl Into<String>) -> Self {
        Self::Invalid { key: key.into(), cause: cause.into() }
    }

    /// A [`NotLive`](Self::NotLive) error.
    pub fn not_live(key: impl Into<String>) -> Self {
        Self::NotLive { key: key.into() }
    }

    /// The dotted path of the setting at fault.
    pub fn key(&self) -> &str {
        match self {
            Self::Unknown { key } | Self::Invalid { key, .. } | Self::NotLive { key } => key,
        }
    }
}
