//! Skald's rule sets.
