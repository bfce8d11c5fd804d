//! The games, presets and results that are compiled in.

use std::sync::LazyLock;

use dasapada_formats::Catalog;

const GAMES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));
pub(crate) const PRESETS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/campaigns.rs"));
pub(crate) const ATLAS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/atlas.rs"));

pub(crate) static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| Catalog::new(GAMES.iter().map(|&(id, text)| (id.into(), text.into()))));
