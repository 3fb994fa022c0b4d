//! The borrowed views of single rows. They are declared together, since each leads to the others.

use core::fmt;

use alife_core::{GroupId, MemberId, PlayerId, SiteId, VehicleId};

use crate::roster::{GroupRow, MemberRow, PlayerRow, VehicleRow};
use crate::sites::SiteRow;
use crate::state::State;
use crate::storage::{Key, Table};

macro_rules! view {
    ($(#[$doc:meta])* $name:ident: $row:ty, $id:ty, |$state:ident| $table:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            pub(crate) state: &'a State,
            pub(crate) key: Key<$row>,
        }

        impl<'a> $name<'a> {
            #[inline]
            fn table($state: &'a State) -> &'a Table<$row> {
                $table
            }

            #[inline]
            pub(crate) fn find(state: &'a State, id: $id) -> Option<Self> {
                Self::table(state).get(id).map(|key| Self { state, key })
            }

            pub(crate) fn all(state: &'a State) -> impl Iterator<Item = Self> {
                Self::table(state).keys().map(move |key| Self { state, key })
            }

            /// Its lasting id.
            #[inline]
            pub fn id(self) -> $id {
                Self::table(self.state).id(self.key)
            }

            #[inline]
            pub(super) fn row(self) -> &'a $row {
                &Self::table(self.state)[self.key]
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.id())
            }
        }
    };
}

view! {
    /// A group as it is now.
    ///
    /// ```
    #[doc = example_world!()]
    /// let id = world.edit().add_group(NewGroup::new("mechanised-squad", "blue", [100.0, 100.0]))?;
    /// let group = world.group(id).unwrap();
    /// assert_eq!((group.size(), group.force()), (8, Force::Armour));
    /// assert_eq!(group.leader().class().name, "squad-leader");
    /// assert_eq!(group.vehicles().next().unwrap().members().count(), 8);
    /// # Ok::<(), Error>(())
    /// ```
    Group: GroupRow, GroupId, |state| &state.roster.groups
}

view! {
    /// A living member as it is now.
    Member: MemberRow, MemberId, |state| &state.roster.members
}

view! {
    /// A vehicle as it is now.
    Vehicle: VehicleRow, VehicleId, |state| &state.roster.vehicles
}

view! {
    /// A player as they are now, online or not.
    Player: PlayerRow, PlayerId, |state| &state.roster.players
}

view! {
    /// A site as it is now.
    Site: SiteRow, SiteId, |state| state.sites.table()
}
