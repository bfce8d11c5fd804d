//! A fixed set of numbered actions, for any game. `docs/python.md` lays it out.
//!
//! An action says where a move starts and ends. If that leaves several moves, further actions choose
//! among them. So the set stays small, however many promotions, walls or routes a game has.

use dasapada_rules::survey::pieces_move;
use dasapada_rules::{Board, BoardGame, GameSpec, MoveFacts, Piece, Square};

pub(super) struct Actions {
    /// By the number of a square: its place in a plane, which runs rank by rank from a1.
    places: [u16; 256],
    /// By the number of a piece.
    kinds: [u16; 256],
    pub area: usize,
    /// Where each block after the first starts.
    on_square: usize,
    pass: usize,
    by_type: usize,
    by_square: usize,
}

impl Actions {
    pub fn new(spec: &GameSpec) -> Self {
        let (geometry, types, mut places, mut kinds) =
            (spec.geometry, spec.types().len(), [0; 256], [0; 256]);
        for at in geometry.squares() {
            places[at.index()] = (geometry.rank(at) * geometry.files() + geometry.file(at)) as u16;
        }
        spec.pieces().for_each(|piece| kinds[piece.index()] = piece.kind().index() as u16);
        let area = geometry.area();
        let on_square = if pieces_move(spec) { area * area } else { 0 };
        let pass = on_square + types * area;
        Self {
            places,
            kinds,
            area,
            on_square,
            pass,
            by_type: pass + 1,
            by_square: pass + 1 + types,
        }
    }

    pub fn count(&self) -> usize {
        self.by_square + self.area
    }

    pub fn place(&self, square: Square) -> usize {
        self.places[square.index()].into()
    }

    /// The places where a move starts and ends.
    pub fn ends(&self, facts: MoveFacts) -> [usize; 2] {
        [facts.from, facts.to].map(|square| self.places[usize::from(square)].into())
    }

    /// The action that a move begins with.
    pub fn first<G: BoardGame>(&self, game: &G, position: &G::Position, mv: G::Move) -> usize {
        let facts = game.facts(position, mv);
        match self.ends(facts) {
            [from, to] if from != to => from * self.area + to,
            _ if game.squares_of(position, mv).is_empty() => self.pass,
            [_, to] => {
                self.on_square + usize::from(self.kinds[usize::from(facts.piece)]) * self.area + to
            }
        }
    }

    /// The next action of each of several `moves` that are alike so far. They are not all the same.
    pub fn further<G: BoardGame>(
        &self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
    ) -> Vec<usize> {
        let (spec, before, facts) =
            (game.spec(), game.board(position), game.facts(position, moves[0]));
        let results: Vec<_> = moves.iter().map(|&mv| game.play(position, mv)).collect();
        let by_type = |after: &Board| {
            let is_new = |&piece: &Piece| after.find(piece).len() > before.find(piece).len();
            let piece = spec.pieces().find(is_new).map_or(facts.piece.into(), Piece::index);
            self.by_type + usize::from(self.kinds[piece])
        };
        let by_wall = |after: &Board| {
            let wall = (after.blocked() & !before.blocked()).first();
            self.by_square + wall.map_or(self.ends(facts)[1], |wall| self.place(wall))
        };
        let keys: [&dyn Fn(&Board) -> usize; 2] = [&by_type, &by_wall];
        let mut ways =
            keys.iter().map(|key| Vec::from_iter(results.iter().map(|it| key(game.board(it)))));
        let in_order =
            || (0..moves.len()).map(|index| self.by_square + index % self.area).collect();
        ways.find(|actions| actions.iter().any(|&it| it != actions[0])).unwrap_or_else(in_order)
    }
}
