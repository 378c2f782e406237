//! What a player can prove against the server: receipts and committed dice.

mod cheating_server;
mod cheats;
mod dice;
mod receipts;
mod second_verifier;
mod table;
