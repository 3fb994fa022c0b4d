//! What happens when something is tried: the changes that touch more than one part of the state.
//!
//! Each module calls only those in the rows above its own.
//!
//! | Modules | What they add |
//! |---|---|
//! | `knowledge` | what each side sees and hears |
//! | `tracking`, `goods`, `detours` | the indexes and the schedule; goods; ways round zones |
//! | `jobs` | the board of jobs |
//! | `movement`, `routines`, `standing` | legs; timetables; relations, truces and leases |
//! | `order_queue`, `seating`, `supplies` | adding and ending orders; seats; refills |
//! | `boarding`, `diversions`, `removal`, `waiting` | single steps of orders; cutting links |
//! | `casualties`, `ground`, `players`, `sites` | deaths; landing; players' seats; sites |
//! | `execution`, `members`, `vehicles` | going to a goal; changing members and vehicles |
//! | `answers`, `groups`, `handover`, `order_start` | what hosts, planners and commands begin |
//! | `visits`, `zones` | finishing legs; adding and removing zones |
//! | `clock` | letting time pass |

pub(crate) mod answers;
pub(crate) mod boarding;
pub(crate) mod casualties;
pub(crate) mod clock;
mod detours;
pub(crate) mod diversions;
mod execution;
pub(crate) mod goods;
pub(crate) mod ground;
pub(crate) mod groups;
pub(crate) mod handover;
pub(crate) mod jobs;
pub(crate) mod knowledge;
pub(crate) mod members;
pub(crate) mod movement;
pub(crate) mod order_queue;
pub(crate) mod order_start;
pub(crate) mod players;
mod removal;
mod routines;
pub(crate) mod seating;
pub(crate) mod sites;
pub(crate) mod standing;
pub(crate) mod supplies;
pub(crate) mod tracking;
pub(crate) mod vehicles;
mod visits;
mod waiting;
pub(crate) mod zones;
