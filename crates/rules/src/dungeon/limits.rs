//! How much of each thing a world may hold. Its rooms and doors are bounded by the size of a setup.

/// The most ids in one list of a setup.
pub(super) const LIST: usize = 1000;
/// The most characters in a game: living, dead or away.
pub(super) const CHARACTERS: usize = 1000;
/// With so many characters' corpses unlooted, no new character is made.
pub(super) const REMAINS: usize = 1000;
/// A monster does not set out for a room that has so many monsters and corpses.
pub(super) const CROWD: usize = 1000;
/// The most monsters in a world.
pub(super) const MONSTERS: usize = 50_000;
/// The most objects in a world, wherever they are.
pub(super) const OBJECTS: usize = 200_000;
/// The most objects that one `take all` or `drop all` moves.
pub(super) const ARMFUL: usize = 1000;
/// The most choices that an `ambiguous` refusal offers.
pub(super) const CHOICES: usize = 20;
/// How many slain monsters a room remembers.
pub(super) const SLAIN: usize = 8;
