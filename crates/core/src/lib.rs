//! Skald's engine: the Rules trait, records, the hash chain and dice.
