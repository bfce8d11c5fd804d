//! Definitions that combine mechanisms at random. Some are refused, and the rest must be sound.

use dasapada_rules::random::Random;
use rand::seq::IndexedRandom;

/// `head`, and one line of each of `choices`.
fn pick(head: &str, choices: &[&[&str]], random: &mut Random) -> String {
    let lines = choices.iter().map(|choice| *choice.choose(random).unwrap());
    std::iter::once(head).chain(lines).collect::<Vec<_>>().join("\n")
}

/// A small board crowded with whichever of the mechanisms `random` picks.
pub fn chess(random: &mut Random) -> String {
    let pieces = [
        "moves = 'nN nA0'",
        "moves = 'pQ mW'",
        "moves = 'NN'",
        "moves = 'gQ mF'",
        "moves = 'R[2-] jB'",
        "moves = 'Q', halfling = true",
        "moves = 'mRcpR', halfling = true",
        "moves = 'mQ', mimics = true",
        "moves = 'W', mimics = true, petrifies = 'F'",
        "moves = 'B', petrifies = 'B'",
        "moves = 'mK', petrifies = 'pR N'",
        "moves = 'mAmD W', overtakes = true",
        "moves = 'mpB mW', overtakes = true",
        "moves = 'mcasmK cabmW'",
        "moves = 'yafsF gabR'",
        "moves = 'W ceF ifmnD'",
        "chains = [{ legs = ['mfD', 'mcB', 'mbW'] }]",
        "paths = [{ first = 'K', turns = [45, 90, -45], move_every = 3 }]",
    ];
    let choices: [&[&str]; 9] = [
        &["", "castling = false\nwalls = ['c|d']\nparts = 'wall'", "parts = 'colour'"],
        &["", "", "double_move = true", "double_move.first_turn = 'offensive'"],
        &["", "en_passant = false", "en_passant = false\nendings.royal_capture = true"],
        &["", "drops.pawns_in_zone = true", "drops = { other_part = true, keep_promotion = true }"],
        &[
            "",
            "promotion.return_files = 'bcf'",
            "promotion = { rank = 5, optional = true, lost_only = true, one_of_each = true }",
        ],
        &[
            "",
            "promotions.more = { pieces = 'L', to = 'CQ', rank = 5, most_new = 1, other_colour = 'C' }",
        ],
        &[
            "",
            "",
            "endings.extinction = 'PR'",
            "endings.baring = 'wins-unless-returned'",
            "endings.stalemate_removal = true",
        ],
        &[
            "",
            "pieces.P.moves = 'mfF2 cfK'",
            "pieces.P.moves = 'mfW3 cfF'",
            "pieces.P = { moves = 'mfF mfA', overtakes = true }",
        ],
        &[
            "",
            "",
            "pieces.K.moves = 'nN W2'",
            "pieces.K = { moves = 'K mD', overtakes = true, petrifies = 'W' }",
        ],
    ];
    let mut lines = vec!["extends = 'chess'\nboard = '7x6'\narray = 'RLCKDNR/PPPPPPP'".to_owned()];
    lines.extend(choices.map(|choice| choice.choose(random).unwrap().to_string()));
    lines.extend(
        ['L', 'C', 'D', 'N']
            .map(|letter| format!("pieces.{letter} = {{ {} }}", pieces.choose(random).unwrap())),
    );
    lines.join("\n")
}

pub fn timid(random: &mut Random) -> String {
    let choices: [&[&str]; 3] = [
        &["", "walls = ['c|d']", "drops = true\nendings = { duel = false, few_pieces = false }"],
        &["", "pieces.Q.moves = 'K'", "pieces.Q = { moves = 'mpR N', escapes = false }"],
        &[
            "",
            "pieces.W.moves = 'mRcpR'",
            "pieces.P = { pawn = true, moves = 'mfWcfF' }\npromotion.to = 'CW'",
        ],
    ];
    pick("extends = 'jetan'\nboard = '6x7'\narray = 'WTCQFA/PPPPPP'", &choices, random)
}

pub fn jumping(random: &mut Random) -> String {
    let choices: [&[&str]; 7] = [
        &[
            "board = '8x8'",
            "board = '6x8'\ndark_squares_only = false",
            "board = '7x7'\ndark_squares_only = false",
        ],
        &[
            "pieces.S = { like = 'M', pawn = true }",
            "pieces.S = { like = 'K', jumps = 'fF', taken_by = 'SK' }",
        ],
        &[
            "",
            "pieces.M = { moves = 'fB', slide = 'long', jumps = 'FD' }",
            "pieces.M = { moves = 'fB3', slide = 'farthest', jumps = false }",
            "pieces.M = { hops = { leaps = 'F', over = 'friends' } }",
            "pieces.M = { moves = false, hops = { leaps = 'fK', most = 2 }, jumps = 'fN' }",
        ],
        &[
            "",
            "pieces.K.jumps = 'F DD'",
            "pieces.K = { moves = 'F', hops = { leaps = 'FD', over = 'enemies' } }",
        ],
        &["", "promotion = false", "promotion.changes_side = true", "promotion.rank = 6"],
        &[
            "",
            "endings.stalemate = 'pass'",
            "endings.wins_without = 'S'",
            "endings = { loses_without = 'S', loses_at = 2 }",
        ],
        &[
            "",
            "goal = { pieces = 'S', count = 2 }",
            "goal = { area = 'far-camp', count = 3, move_limit = 30 }",
        ],
    ];
    pick("extends = 'draughts'\narray = 'S*/M*'", &choices, random)
}

pub fn four_handed(random: &mut Random) -> String {
    let choices: [&[&str]; 4] = [
        &[
            "",
            "stakes = false",
            "stakes = false\nteams = true",
            "stakes = false\nendings.next_royal_only = true",
        ],
        &["", "dice = false", "dice = { count = 1, faces = ['PN', 'KAR', ''] }"],
        &["", "promotion.to = 'NR'", "promotion = { to = 'R', far_file = true }"],
        &["", "pieces.A.moves = 'mFcR'", "pieces.N = { like = 'A', moves = false }"],
    ];
    pick("extends = 'chaturaji'\nboard = '6x6'\narray = 'AKR3/NPP3'", &choices, random)
}
