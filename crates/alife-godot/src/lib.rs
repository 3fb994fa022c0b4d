//! The native library of the alife addon for Godot 4.
//!
//! It has one class, `AlifeNative`, which never calls back. The nodes that a game uses are GDScript, in
//! `demo/addons/alife`.

mod bodies;
mod definition;
mod native;
mod overlay;
mod space;
mod variants;

use godot::prelude::{ExtensionLibrary, gdextension};

/// Any error's text, which is all that a script can use.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct AlifeExtension;

// SAFETY: The library follows the `godot` crate's rules, and uses no engine object from another thread.
#[gdextension]
unsafe impl ExtensionLibrary for AlifeExtension {}
