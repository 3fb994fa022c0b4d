//! Routes over terrain for every way of moving.
