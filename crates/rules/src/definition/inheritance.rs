//! What a definition takes from the one that it `extends`.

use toml::{Table, Value};

use super::document::Document;
use super::{Definition, PieceDefinition};

/// Sorts the keys of a struct into named lists, and fails to compile unless each is in just one.
macro_rules! sort_keys {
    ($keys:ident: $($(#[$doc:meta])* const $list:tt = $($key:ident)+;)+) => {
        $($(#[$doc])* const $list: &[&str] = &[$(stringify!($key)),+];)+
        const _: fn($keys) -> $keys = |all| $keys { $($($key: all.$key,)+)+ };
    };
}

sort_keys! {
    Definition:
    /// A game's name and origin, which a child doesn't inherit.
    const CREDIT = name inventor source;
    /// What else is said of one game only.
    const OWN_KEYS = claims guesses;
    /// Tables whose presence turns a mechanism on. Each may also be `true` or `false`.
    const SWITCHES = passing castling promotion shuffle double_move drops goal dice stakes pass
        gating explosions custodian walling flips connect;
    /// The two ways to give the initial position.
    const ARRAYS = array start;
    /// What has no meaning once that position is replaced.
    const ARRAY_OPTIONS = black_array;
    // A child takes each of these that it doesn't set.
    const _ = extends assumptions family players teams board dark_squares_only walls parts betza
        en_passant restrictions promotions endings pieces wraps placing captures notation
        light_corner;
}

sort_keys! {
    PieceDefinition:
    /// The ways to give a piece its moves.
    const MOVES = moves paths chains;
    /// What has no meaning once those moves are replaced.
    const MOVE_OPTIONS = halfling overtakes initial_files initial_ranks slide local immobile;
    // A child's piece takes each of these that it doesn't set.
    const _ = name like region drop_squares hops jumps taken_by mimics petrifies royal timid
        escapes pawn most_running spares_like unlike_hurdles turns_to_wall first_moves first_moves_lost_to;
}

/// The keys of a piece that a child loses by setting one of its ways to move.
pub fn keys_of_moves() -> impl Iterator<Item = &'static str> {
    MOVES.iter().chain(MOVE_OPTIONS).copied()
}

/// Gives `child` the name and credit of `parent`, for a game that is only a setting away from it.
pub(crate) fn keep_credit(child: &mut Document, parent: &Document) {
    for &key in CREDIT {
        if let Some(value) = parent.table.get(key) {
            child.table.entry(key).or_insert_with(|| value.clone());
        }
    }
}

/// Lays `child` over `parent`.
pub fn extend(child: &mut Document, mut parent: Document) {
    prepare_inheritance(&mut child.table, &mut parent.table);
    child.inherit(parent);
}

/// Turns each switch that is `true` into an empty table, and removes each that is `false`.
pub fn settle_switches(table: &mut Table) {
    for &key in SWITCHES {
        // Switching off what no parent switched on is no mistake.
        match table.get(key).and_then(Value::as_bool) {
            Some(false) => drop(table.remove(key)),
            Some(true) => drop(table.insert(key.into(), Table::new().into())),
            None => {}
        }
    }
    if table.get("promotions") == Some(&Value::Boolean(false)) {
        table.remove("promotions");
    }
}

/// Applies the exceptions to "a child takes every key that it doesn't set".
fn prepare_inheritance(child: &mut Table, parent: &mut Table) {
    for &key in CREDIT.iter().chain(OWN_KEYS) {
        parent.remove(key);
    }
    // The number stands for the parent's own rules.
    if let Some(Value::Table(notation)) = parent.get_mut("notation") {
        notation.remove("game_type");
    }
    for &key in SWITCHES {
        if child.get(key) == Some(&Value::Boolean(true)) && parent.contains_key(key) {
            child.remove(key);
        }
    }
    replace_together(child, parent, ARRAYS, ARRAY_OPTIONS);
    if let (Some(Value::Table(own)), Some(Value::Table(inherited))) =
        (child.get("pieces"), parent.get_mut("pieces"))
    {
        for (letter, piece) in own {
            if let (Value::Table(own), Some(Value::Table(inherited))) =
                (piece, inherited.get_mut(letter))
            {
                replace_together(own, inherited, MOVES, MOVE_OPTIONS);
            }
        }
    }
    if let (Some(Value::Array(own)), Some(Value::Array(inherited))) =
        (child.get_mut("assumptions"), parent.get("assumptions"))
    {
        own.splice(0..0, inherited.iter().cloned());
    }
}

/// Keys that say the same thing in different ways: setting one replaces them all, and the keys
/// that `qualify` them.
fn replace_together(child: &Table, parent: &mut Table, keys: &[&str], qualify: &[&str]) {
    if keys.iter().any(|&key| child.contains_key(key)) {
        // A key that the child removes must be there to be removed.
        let is_removed =
            |key: &str| keys.contains(&key) && child.get(key) == Some(&Value::Boolean(false));
        parent
            .retain(|key, _| is_removed(key) || (!keys.contains(&key) && !qualify.contains(&key)));
    }
}
