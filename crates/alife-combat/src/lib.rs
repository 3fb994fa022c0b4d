//! Seeded fights between rosters.
