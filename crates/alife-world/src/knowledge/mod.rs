//! What each side knows: its contacts, the threat that it believes in, and who holds the ground.
//!
//! A side keeps contacts once something [asks](crate::Editor::keep_contacts). Read them through a
//! [`SideView`], which shows nothing that the side has not seen, heard or been told.

mod control;
mod events;
mod side_view;
mod threat;

pub use control::FrontSegment;
pub use side_view::{KnownSite, SideView};
pub use threat::RouteThreat;

pub use crate::contacts::{
    Contact, ContactEnd, ContactSource, KnowledgeSettings, Strength, UnitCount,
};
pub use crate::view::Silhouette;
pub use crate::view::sight::{Cover, Landscape, OpenGround};
