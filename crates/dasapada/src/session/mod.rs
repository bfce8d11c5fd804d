//! A game against a campaign's network, for front ends that know nothing of families of games.

mod annotation;
mod family;
mod results;

use std::path::Path;
use std::sync::Arc;

use dasapada_formats::pgn::network_name;
use dasapada_rules::with_game;

use crate::trained::Trained;
use crate::{Error, Game, Monitor, Replay};
use family::AnySession;
pub use results::{Analysis, Limit, Ply, State};

type Borrowed<'a> = Box<dyn AnySession + 'a>;

self_cell::self_cell!(
    /// A search borrows its network, and a session has to own both.
    struct Owned {
        owner: Arc<Trained>,
        #[covariant]
        dependent: Borrowed,
    }
);

/// One game between people and one of a campaign's networks. Once open, it reads and writes nothing.
///
/// Moves are text, and seats are numbered from 0 in the order of [`Session::seats`].
///
/// ```
/// use dasapada::{Game, Limit, Run, Session};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// Run::new(&Game::load("draughts")?, folder).games(4).start()?;
/// let mut session = Session::open(folder, Limit::Simulations(50), 0)?;
/// session.play("32-28")?;
/// while let Some(ply) = session.reply()? {
///     println!("{} plays {}", session.seats()[ply.seat], ply.text);
/// }
/// let hint = session.hint()?.ok_or("the game is over")?;
/// assert!(session.state().moves.contains(&hint.principal_variation[0]));
///
/// assert!(session.undo());
/// assert!(session.state().played.is_empty());
/// session.resign();
/// assert!(session.record().contains(r#"[Result "0-2"]"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    inner: Owned,
    limit: Limit,
    seed: u64,
}

fn begin(
    trained: Arc<Trained>,
    fen: Option<&str>,
    limit: Limit,
    seed: u64,
) -> Result<Owned, Error> {
    Owned::try_new(
        trained,
        |trained| with_game!(&trained.game.0.rules, game => family::begin(trained, game, fen, limit, seed)),
    )
}

impl Session {
    /// Starts a game from the initial position, with a person in the seat that moves first. `limit`
    /// is for the network's moves and hints, and `seed` for dice and a shuffled array. The network is
    /// the folder's last, or for `DIR@N` that of generation N.
    ///
    /// # Errors
    /// If `folder` holds no campaign with a network.
    pub fn open(folder: impl AsRef<Path>, limit: Limit, seed: u64) -> Result<Self, Error> {
        let trained = Arc::new(Trained::open(folder.as_ref())?);
        Ok(Self { inner: begin(trained, None, limit, seed)?, limit, seed })
    }

    /// Starts a new game from `fen`, or from `startpos`, with a person in the seat that is to move.
    ///
    /// # Errors
    /// If that is no position of this game. The old game then stands.
    pub fn restart(&mut self, fen: &str) -> Result<(), Error> {
        self.inner = begin(self.inner.borrow_owner().clone(), Some(fen), self.limit, self.seed)?;
        Ok(())
    }

    /// Goes on from the end of a recorded game, with a person in the seat that is to move. Its moves
    /// can be taken back.
    ///
    /// # Errors
    /// If it is no game by these rules, or has a null move or a set-up. The old game then stands.
    pub fn resume(&mut self, game: &Replay) -> Result<(), Error> {
        self.change(|session| session.resume(game))
    }

    /// A recorded game in PGN or PDN, with the network's score after each move, marks on mistakes, and
    /// the lines that it prefers. `docs/commands.md` describes them. The session's own game stays as it is.
    ///
    /// ```
    /// # use dasapada::{Game, GameFile, Limit, Monitor, Run, Session};
    /// # let scratch = tempfile::tempdir()?;
    /// # let (folder, path) = (scratch.path(), scratch.path().join("game.pdn"));
    /// # Run::new(&Game::load("draughts")?, folder).games(4).start()?;
    /// std::fs::write(&path, "1. 32-28 19-23 *")?;
    /// let mut session = Session::open(folder, Limit::Simulations(50), 0)?;
    /// for game in GameFile::read(&path, Some(session.game().clone()))?.replay(.., usize::MAX) {
    ///     assert!(session.annotate(&game?, &Monitor::default())?.contains("[%eval "));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Session::resume`], or if `monitor` is cancelled.
    pub fn annotate(&mut self, game: &Replay, monitor: &Monitor) -> Result<String, Error> {
        self.inner.with_dependent_mut(|trained, session| session.annotate(trained, game, monitor))
    }

    /// The game that is played.
    pub fn game(&self) -> &Game {
        &self.inner.borrow_owner().game
    }

    /// The network's name in a record.
    pub fn opponent(&self) -> String {
        network_name(self.inner.borrow_owner().experience)
    }

    /// The names of the seats' armies, such as White.
    pub fn seats(&self) -> Vec<&str> {
        let spec = self.game().0.rules.spec();
        spec.seats.seating.seats().map(|seat| spec.player_name(seat)).collect()
    }

    /// Gives people these seats, and the network all others. Each is a name in any letter case, or
    /// a number that counts from 1.
    ///
    /// # Errors
    /// If there is no such seat.
    pub fn set_people(&mut self, seats: &[impl AsRef<str>]) -> Result<(), Error> {
        // A solitaire's one seat is the player of a colour, and answers to both names.
        let (names, colours) = (self.game().seats(), self.seats());
        let find = |text: &str| {
            let text = text.trim().to_lowercase();
            let is_named = |&seat: &usize| {
                [&names[seat], colours[seat], &(seat + 1).to_string()]
                    .map(str::to_lowercase)
                    .contains(&text)
            };
            (0..names.len()).find(is_named).ok_or_else(|| {
                Error::new(format!(
                    "expected {}, or a seat's number, not `{text}`",
                    names.join(", ")
                ))
            })
        };
        let seats: Vec<_> =
            seats.iter().map(|seat| find(seat.as_ref())).collect::<Result<_, _>>()?;
        self.change(|session| session.set_people(&seats));
        Ok(())
    }

    /// Where the game stands.
    pub fn state(&self) -> State {
        self.inner.borrow_dependent().state()
    }

    /// Makes the next ply. `text` is in the usual text of moves, or as PGN or PDN has it.
    ///
    /// # Errors
    /// If the move is not legal, or the game is over.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        self.change(|session| session.play(text))
    }

    /// Lets the network, or the dice, make the next ply, whoever's turn it is. `None` if the game
    /// is over.
    ///
    /// # Errors
    /// This and the other methods that search fail only if the player does.
    pub fn advance(&mut self) -> Result<Option<Ply>, Error> {
        self.change(|session| session.advance())
    }

    /// As [`Session::advance`], but `None` also when a person is to move. Call it until then.
    pub fn reply(&mut self) -> Result<Option<Ply>, Error> {
        if self.inner.borrow_dependent().is_persons_turn() { Ok(None) } else { self.advance() }
    }

    /// What the network would play. `None` if the game is over, or dice are to be thrown.
    pub fn hint(&mut self) -> Result<Option<Analysis>, Error> {
        self.change(|session| session.hint())
    }

    /// As [`Session::hint`], with another limit. `go_on` is often told what has been found so far,
    /// and ends the search by returning `false`.
    ///
    /// ```
    /// # use dasapada::{Game, Limit, Run, Session};
    /// # let scratch = tempfile::tempdir()?;
    /// # Run::new(&Game::load("draughts")?, scratch.path()).games(4).start()?;
    /// # let mut session = Session::open(scratch.path(), Limit::Simulations(50), 0)?;
    /// let thread = std::thread::spawn(move || {
    ///     session.analyse(Limit::Simulations(1_000_000), |found| found.nodes < 1000)
    /// });
    /// let analysis = thread.join().unwrap()?.ok_or("the game is over")?;
    /// assert!((1000..2000).contains(&analysis.nodes));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse(
        &mut self,
        limit: Limit,
        mut go_on: impl FnMut(&Analysis) -> bool,
    ) -> Result<Option<Analysis>, Error> {
        self.change(|session| session.analyse(limit, &mut go_on))
    }

    /// Takes back a resignation, or else the last move of a person and all that followed it.
    /// Returns whether there was either.
    pub fn undo(&mut self) -> bool {
        self.change(|session| session.undo())
    }

    /// Gives up, for the person who is to move or else for the first of them. Returns that seat,
    /// unless the game was over.
    pub fn resign(&mut self) -> Option<usize> {
        self.change(|session| session.resign())
    }

    /// The game so far, in PGN, or in PDN for the jumping family and solitaires.
    pub fn record(&self) -> String {
        self.inner.borrow_dependent().record(self.inner.borrow_owner())
    }

    /// The board and the state of play, for people to read, with or without a terminal's colours.
    /// Its look may change.
    pub fn diagram(&self, has_colour: bool) -> String {
        self.inner.borrow_dependent().diagram(has_colour)
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut dyn AnySession) -> T) -> T {
        self.inner.with_dependent_mut(|_, session| change(&mut **session))
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Session").field(self.game()).field(&self.state().fen).finish()
    }
}
