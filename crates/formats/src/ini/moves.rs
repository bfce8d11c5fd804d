//! The program's types of piece, and the part of Betza notation that it plays.

/// Each has a *slot*, its place in this list. Custom pieces come next, and the king is last.
const TYPES: [(&str, &str); 36] = [
    ("pawn", "mfW cfF"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "mfWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("janggiCannon", "pR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
];

pub(super) const PAWN: usize = 0;
pub(super) const KING: usize = TYPES.len() + 25;
/// What `*` stands for.
pub(super) const ANY: usize = KING + 1;

/// The key that gives the type in `slot` its letter.
pub(super) fn name(slot: usize) -> String {
    match TYPES.get(slot) {
        Some((name, _)) => (*name).into(),
        None if slot == KING => "king".into(),
        None => format!("customPiece{}", slot + 1 - TYPES.len()),
    }
}

/// The slot of a type that is not custom.
pub(super) fn slot(name: &str) -> usize {
    TYPES.iter().position(|known| known.0 == name).unwrap_or(KING)
}

/// The moves of a type, unless a section may give them.
pub(super) fn fixed_moves(slot: usize) -> Option<&'static str> {
    TYPES.get(slot).map(|known| known.1)
}

/// A piece's notation, as terms that Dasapada reads in the same way.
#[derive(Default)]
pub(super) struct Terms {
    pub usual: Vec<String>,
    /// Those marked `i`, which never capture.
    pub initial: Vec<String>,
    /// All of them in order, each with its range as it was written, or `R` for a rider's letter.
    pub written: Vec<(String, Option<char>)>,
}

/// Direction letters pair up only where they stand side by side.
fn directions(modifiers: &str) -> Vec<String> {
    let (is_upright, is_level) = (|c| "fbvh".contains(c), |c| "rlsh".contains(c));
    let (mut letters, mut found) = (modifiers.chars().peekable(), Vec::new());
    while let Some(first) = letters.next() {
        if is_upright(first) || is_level(first) {
            let pairs = |&second: &char| {
                second == first
                    || (is_upright(first) && is_level(second))
                    || (is_level(first) && is_upright(second))
            };
            let second = letters.next_if(pairs).filter(|&second| second != first);
            found.push(std::iter::once(first).chain(second).collect());
        }
    }
    found
}

impl Terms {
    /// Refuses what the program would skip, or play as something else.
    pub fn read(text: &str) -> Result<Self, String> {
        let (mut terms, mut modifiers) = (Self::default(), String::new());
        let mut letters = text.chars().filter(|c| !c.is_whitespace()).peekable();
        while let Some(letter) = letters.next() {
            if "mcpgnie".contains(letter) || "fbvrlsh".contains(letter) {
                modifiers.push(letter);
            } else if "WFDNAHLCJZGKRBQ".contains(letter) {
                let range = letters.next_if(|&next| next == letter || next.is_ascii_digit());
                terms.add(&std::mem::take(&mut modifiers), letter, range)?;
            } else {
                return Err(format!(
                    "in `{text}`: Fairy-Stockfish has no meaning for `{letter}` here"
                ));
            }
        }
        match modifiers.is_empty() {
            true => Ok(terms),
            false => Err(format!(
                "in `{text}`: `{modifiers}` needs an atom after it, such as `W` or `N`"
            )),
        }
    }

    fn add(&mut self, modifiers: &str, atom: char, range: Option<char>) -> Result<(), String> {
        let has = |letter| modifiers.contains(letter);
        let (is_line, hops) = ("WFKRBQ".contains(atom), has('p') || has('g'));
        let rides = range.is_some() || "RBQ".contains(atom);
        let mut sectors = directions(modifiers);
        let is_known = |sector: &String| {
            let is_split = "WDHR".contains(atom) && !sector.starts_with('h');
            let is_dropped =
                ["vs", "vr", "vl", "vh", "sv", "sf", "sb", "sh", "hf", "hb", "hv", "hs"]
                    .contains(&&**sector);
            sector != "h" && (is_split || !is_dropped)
        };
        let is_played = (!rides || is_line || atom == 'N')
            && (!hops || (is_line && range != Some('1')))
            && (!has('n') || (!rides && "NAZJD".contains(atom)))
            && sectors.iter().all(is_known);
        if !is_played {
            let term: String = modifiers.chars().chain([atom]).chain(range).collect();
            return Err(format!(
                "Fairy-Stockfish doesn't play `{term}` as it is written; a .toml definition can have such a piece"
            ));
        }
        if has('i') && has('c') && !has('m') {
            return Ok(());
        }
        let mut others: String =
            "imcnpg".chars().filter(|&c| has(c) && !(has('i') && "mc".contains(c))).collect();
        others.extend(has('i').then_some('m'));
        let written = range.or(rides.then_some('R'));
        let range = match range {
            Some(digit) if digit.is_ascii_digit() => digit.to_string(),
            Some(_) => "0".into(),
            None => String::new(),
        };
        sectors.extend(sectors.is_empty().then(String::new));
        let terms = if has('i') { &mut self.initial } else { &mut self.usual };
        for term in sectors.iter().map(|sector| format!("{others}{sector}{atom}{range}")) {
            self.written.push((term.clone(), written));
            terms.push(term);
        }
        Ok(())
    }
}
