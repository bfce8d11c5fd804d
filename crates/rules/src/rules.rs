//! The choice between families.

use std::sync::Arc;

use crate::chess::ChessGame;
use crate::definition::{Definition, Family};
use crate::document::KeyError;
use crate::jumping::JumpingGame;
use crate::{BoardGame, Kit};

/// A compiled game of any family. Clones share its tables.
#[derive(Clone)]
pub enum Rules {
    Chess(Arc<ChessGame>),
    Jumping(Arc<JumpingGame>),
}

/// Evaluates an expression with `$game` bound to a reference to the concrete game in `$rules`.
#[macro_export]
macro_rules! with_game {
    ($rules:expr, $game:ident => $body:expr) => {
        match $rules {
            $crate::Rules::Chess(game) => {
                let $game = &**game;
                $body
            }
            $crate::Rules::Jumping(game) => {
                let $game = &**game;
                $body
            }
        }
    };
}

impl Rules {
    pub(crate) fn compile(definition: &Definition) -> Result<Self, KeyError> {
        definition.check_keys()?;
        Ok(match definition.family {
            Family::Chess => Self::Chess(Arc::new(ChessGame::compile(definition)?)),
            Family::Jumping => Self::Jumping(Arc::new(JumpingGame::compile(definition)?)),
        })
    }

    pub fn kit(&self) -> &Kit {
        with_game!(self, game => game.kit())
    }
}
