//! A fast index of moving points.
