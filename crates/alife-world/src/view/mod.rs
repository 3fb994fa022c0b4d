//! Reading the world. Everything is listed in an order that depends only on its state.

mod group;
mod member;
mod memory;
mod names;
mod player;
mod query;
mod site;
mod vehicle;

pub use group::Group;
pub use member::Member;
pub use memory::MemoryUse;
pub use player::Player;
pub use query::{Census, Filter};
pub use site::Site;
pub use vehicle::Vehicle;

/// Declares a borrowed view of one row, and the world's ways to get one.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident: $row:ty, $id:ident, $one:ident, $table:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            pub(crate) world: &'a $crate::World,
            pub(crate) key: $crate::storage::Key<$row>,
        }

        impl<'a> $name<'a> {
            /// Its lasting id.
            #[inline]
            pub fn id(self) -> $crate::$id {
                self.world.$table.id(self.key)
            }

            #[inline]
            fn row(self) -> &'a $row {
                &self.world.$table[self.key]
            }
        }

        impl core::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.id())
            }
        }

        impl $crate::World {
            #[doc = concat!("The ", stringify!($one), " with this id, unless it is gone.")]
            #[inline]
            pub fn $one(&self, id: $crate::$id) -> Option<$name<'_>> {
                self.$table.get(id).map(|key| $name { world: self, key })
            }

            #[doc = concat!("All ", stringify!($table), ".")]
            pub fn $table(&self) -> impl Iterator<Item = $name<'_>> {
                self.$table.keys().map(|key| $name { world: self, key })
            }
        }
    };
}
use view;
