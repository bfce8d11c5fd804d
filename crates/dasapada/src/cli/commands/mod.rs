//! Each command's arguments, and how it prints its result.

pub mod annotate;
pub mod atlas;
pub mod balance;
pub mod bench;
pub mod campaigns;
pub mod compare;
pub mod export;
pub mod games;
pub mod matches;
pub mod perft;
pub mod play;
pub mod show;
pub mod solve;
pub mod studio;
pub mod work;
