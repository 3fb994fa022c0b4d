//! What happens when something is tried: the changes that touch more than one part of the state.
//!
//! Each module calls only those in the rows above its own.
//!
//! | Modules | What they add |
//! |---|---|
//! | `knowledge` | what each side sees and hears |
//! | `tracking`, `detours` | the indexes and the schedule; ways round zones |
//! | `jobs` | the board of jobs |
//! | `movement`, `routines`, `standing`, `weapon_ranges` | legs; timetables; relations, truces and leases; alerts |
//! | `order_queue`, `seating` | adding and ending orders; seats |
//! | `goods`, and then `cargo`, `refills` and `supplies` | goods; loads; paid and free refills |
//! | `boarding`, `diversions`, `removal`, `waiting` | single steps of orders; cutting links |
//! | `flight`, `shelling`, `sorties` | circling; firing guns; strikes and rearming |
//! | `casualties`, `ground`, `players` | deaths; landing; players' seats |
//! | `following`, `hauling`, `transport` | the orders of those names |
//! | `execution`, `members`, `vehicles` | going to a goal; changing members and vehicles |
//! | `care`, and then `production` and `sites` | healing and repairs; sites' timers; sites |
//! | `answers`, `groups`, `handover`, `order_start` | what hosts, planners and commands begin |
//! | `populations`, `purchases`, `visits`, `zones` | drawing people; buying groups; finishing legs; adding and removing zones |
//! | `clock` | letting time pass |

pub(crate) mod answers;
pub(crate) mod boarding;
mod care;
pub(crate) mod cargo;
pub(crate) mod casualties;
pub(crate) mod clock;
mod detours;
pub(crate) mod diversions;
mod execution;
pub(crate) mod flight;
mod following;
pub(crate) mod goods;
pub(crate) mod ground;
pub(crate) mod groups;
pub(crate) mod handover;
mod hauling;
pub(crate) mod jobs;
pub(crate) mod knowledge;
pub(crate) mod members;
pub(crate) mod movement;
pub(crate) mod order_queue;
pub(crate) mod order_start;
pub(crate) mod players;
pub(crate) mod populations;
pub(crate) mod production;
pub(crate) mod purchases;
mod refills;
mod removal;
mod routines;
pub(crate) mod seating;
mod shelling;
pub(crate) mod sites;
mod sorties;
pub(crate) mod standing;
pub(crate) mod supplies;
pub(crate) mod tracking;
mod transport;
pub(crate) mod vehicles;
mod visits;
mod waiting;
pub(crate) mod weapon_ranges;
pub(crate) mod zones;
