//! Routes for boats.
