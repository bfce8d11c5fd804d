//! Paths laid on the board, for every piece and square.

use super::Path;
use crate::{Bitboard, Geometry, MAX_PLAYERS, Piece, Player, Square};

/// Whether a move goes to an empty square or onto an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Quiet,
    Capture,
}

/// One way to reach a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub to: Square,
    /// How many of `between` must be occupied: 0 or 1.
    pub screens: u8,
    pub between: Bitboard,
}

impl Route {
    #[inline]
    pub fn is_open(&self, occupied: Bitboard) -> bool {
        (self.between & occupied).len_up_to_three() == self.screens
    }
}

/// Where one piece can go from one square in one mode.
#[derive(Clone, Default, PartialEq)]
struct Pattern {
    /// Every target, on any board.
    span: Bitboard,
    /// Targets that nothing can block.
    leaps: Bitboard,
    /// Rays along which square numbers rise, then those along which they fall.
    rays: Box<[Bitboard]>,
    rising: usize,
    /// `None` for most pieces, which then pay one test for it.
    rare: Option<Box<Rare>>,
}

#[derive(Clone, Default, PartialEq)]
struct Rare {
    /// Rays beyond one screen, each with whether it rises.
    hops: Vec<(Bitboard, bool)>,
    /// What is neither leap nor ray: the squares that must be empty, and the target.
    lame: Vec<(Bitboard, Bitboard)>,
}

/// The moves of every piece in a game.
pub struct Tables {
    /// Indexed by [`slot`], then by mode.
    patterns: Vec<[Pattern; 2]>,
    /// The same moves in full, sorted by target.
    routes: Vec<[Box<[Route]>; 2]>,
    /// By piece: whether it moves otherwise than it captures.
    divergent: Vec<bool>,
    /// By target, then by player: the squares from which some piece of theirs could attack it.
    origins: Box<[[Bitboard; MAX_PLAYERS]; Bitboard::CAPACITY]>,
}

#[inline]
fn slot(piece: Piece, from: Square) -> usize {
    piece.index() * Bitboard::CAPACITY + from.index()
}

impl Tables {
    pub(crate) fn new(kinds: usize) -> Self {
        let slots = kinds * MAX_PLAYERS * Bitboard::CAPACITY;
        Self {
            patterns: vec![Default::default(); slots],
            routes: vec![Default::default(); slots],
            divergent: vec![false; kinds * MAX_PLAYERS],
            origins: Box::new([[Bitboard::EMPTY; MAX_PLAYERS]; Bitboard::CAPACITY]),
        }
    }

    /// Lays out the paths of `piece`, whose initial moves are open on the squares of `home`.
    pub(crate) fn add(&mut self, geometry: Geometry, piece: Piece, paths: &[Path], home: Bitboard) {
        let facing = if piece.player() == Player::WHITE { 1 } else { -1 };
        for from in geometry.squares() {
            for mode in [Mode::Quiet, Mode::Capture] {
                let mut builder = Builder::default();
                for path in paths.iter().filter(|path| !path.initial || home.contains(from)) {
                    let walk = path.steps.iter().map_while(|step| {
                        let (x, y) = step.offset;
                        let stops = if mode == Mode::Quiet { step.quiet } else { step.capture };
                        Some((geometry.offset(from, (facing * x, facing * y))?, stops))
                    });
                    builder.add(&walk.collect::<Vec<_>>(), path.screens);
                }
                let (pattern, routes) = builder.finish();
                self.patterns[slot(piece, from)][mode as usize] = pattern;
                self.routes[slot(piece, from)][mode as usize] = routes;
            }
            let [quiet, capture] = &self.routes[slot(piece, from)];
            self.divergent[piece.index()] |= quiet != capture;
            for route in capture {
                self.origins[route.to.index()][piece.player().index()] |= Bitboard::of(from);
            }
        }
    }

    /// Whether `piece` moves otherwise than it captures.
    #[inline]
    pub fn is_divergent(&self, piece: Piece) -> bool {
        self.divergent[piece.index()]
    }

    /// Every square from which some piece of `player`'s could attack `target`, on any board.
    #[inline]
    pub fn origins(&self, player: Player, target: Square) -> Bitboard {
        self.origins[target.index()][player.index()]
    }

    /// Every square that `piece` could reach from `from`, on any board.
    #[inline]
    pub fn span(&self, piece: Piece, from: Square, mode: Mode) -> Bitboard {
        self.patterns[slot(piece, from)][mode as usize].span
    }

    /// The squares that `piece` reaches on this board, whatever stands on them.
    #[inline(always)]
    pub fn reach(&self, piece: Piece, from: Square, mode: Mode, occupied: Bitboard) -> Bitboard {
        let pattern = &self.patterns[slot(piece, from)][mode as usize];
        let mut targets = pattern.leaps;
        if !pattern.rays.is_empty() {
            let (rising, falling) = pattern.rays.split_at(pattern.rising);
            for ray in rising {
                targets |= ray.up_to(occupied);
            }
            for ray in falling {
                targets |= ray.down_to(occupied);
            }
        }
        if let Some(rare) = &pattern.rare {
            targets |= rare.reach(occupied);
        }
        targets
    }

    /// The ways from `from` to `to`, open or not.
    #[inline]
    pub fn routes(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
        mode: Mode,
    ) -> impl Iterator<Item = &Route> {
        let routes = &self.routes[slot(piece, from)][mode as usize];
        let first = routes.partition_point(|route| route.to < to);
        routes[first..].iter().take_while(move |route| route.to == to)
    }

    /// Whether `piece` on `from` could capture on `to`.
    #[inline]
    pub fn attacks(&self, piece: Piece, from: Square, to: Square, occupied: Bitboard) -> bool {
        self.span(piece, from, Mode::Capture).contains(to)
            && self.routes(piece, from, to, Mode::Capture).any(|route| route.is_open(occupied))
    }
}

impl Rare {
    fn reach(&self, occupied: Bitboard) -> Bitboard {
        let mut targets = Bitboard::EMPTY;
        for &(ray, rises) in &self.hops {
            targets |= match rises {
                true => (ray & !ray.up_to(occupied)).up_to(occupied),
                false => (ray & !ray.down_to(occupied)).down_to(occupied),
            };
        }
        for &(between, target) in &self.lame {
            targets |= if between.intersects(occupied) { Bitboard::EMPTY } else { target };
        }
        targets
    }
}

#[derive(Default)]
struct Builder {
    leaps: Bitboard,
    rising: Vec<Bitboard>,
    falling: Vec<Bitboard>,
    rare: Rare,
    routes: Vec<Route>,
}

impl Builder {
    /// `walk` holds the squares of one path, each with whether the piece may stop there.
    fn add(&mut self, walk: &[(Square, bool)], screens: u8) {
        let first_route = self.routes.len();
        let mut visited = Bitboard::EMPTY;
        for &(to, stops) in walk {
            if stops && visited.len() >= usize::from(screens) {
                self.routes.push(Route { to, screens, between: visited });
            }
            visited = visited.with(to);
        }
        let routes = &self.routes[first_route..];
        let rises = walk.is_sorted_by(|a, b| a.0 < b.0);
        let falls = walk.is_sorted_by(|a, b| a.0 > b.0);
        if routes.is_empty() {
        } else if screens > 0 {
            // Only a straight rider that may stop anywhere can hop.
            self.rare.hops.push((visited, rises));
        } else if routes.len() == walk.len() && walk.len() > 1 && (rises || falls) {
            if rises { &mut self.rising } else { &mut self.falling }.push(visited);
        } else {
            for route in routes {
                match route.between.is_empty() {
                    true => self.leaps = self.leaps.with(route.to),
                    false => self.rare.lame.push((route.between, Bitboard::of(route.to))),
                }
            }
        }
    }

    fn finish(mut self) -> (Pattern, Box<[Route]>) {
        self.routes.sort_unstable();
        self.routes.dedup();
        self.rare.lame.sort_unstable();
        self.rare.lame.dedup();
        let pattern = Pattern {
            span: self.routes.iter().map(|route| route.to).collect(),
            leaps: self.leaps,
            rising: self.rising.len(),
            rays: [self.rising, self.falling].concat().into(),
            rare: (self.rare != Rare::default()).then(|| Box::new(self.rare)),
        };
        (pattern, self.routes.into())
    }
}
