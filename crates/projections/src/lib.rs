//! Skald's SQL projections of games, fights and difficulty.
