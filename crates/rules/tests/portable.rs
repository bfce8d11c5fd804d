//! Algebraic notation, and files of games.

mod common;

use common::{assert_mentions, placed};
use dasapada_rules::document::FileError;
use dasapada_rules::portable::{GameFile, Recorded, write};
use dasapada_rules::random::stream;
use dasapada_rules::{BoardGame, Line, testing, with_game};
use rand::seq::IndexedRandom;

fn parse(name: &str, text: &str) -> Result<Vec<Recorded>, FileError> {
    Ok(GameFile::parse(name, text)?.games().collect())
}

/// The moves of each game in `text`, in the game's own notation.
fn replayed(id: &str, text: &str) -> Result<Vec<String>, FileError> {
    let (variant, records) = (testing::variant(id), parse("f", text)?);
    let replay = |record: &Recorded| with_game!(&variant.rules, game => record.replay(game, "f", usize::MAX).map(|(_, moves)| moves.join(" ")));
    records.iter().map(replay).collect()
}

#[test]
fn a_move_says_no_more_than_it_must() {
    for (id, fen, expected) in [
        (
            "chess",
            placed(8, "Ke1 Rh1 Qa1 Qa3 Qc1 kg7 Nf6 ph7 pg6", "w K"),
            "Qa1b2 Q3b2 Qcb2 O-O Rxh7# Qc7+",
        ),
        ("chess", placed(8, "Ke1 Pb7 Pd7 rc8 kh8 pg7 ph7", "w"), "bxc8=Q# dxc8=N b8=R"),
        ("chess", placed(8, "Ke1 Ne2 Nc2 re8 kh8 Pa5 pb5", "w - b6"), "Nd4 axb6"),
        ("capablanca", "5k4/10/10/10/10/10/10/R1A2K3R w KQ".into(), "O-O Ad3"),
    ] {
        with_game!(&testing::variant(id).rules, game => {
            let line = Line::new(game, game.parse_fen(&fen).unwrap());
            let legal = line.moves();
            let texts: Vec<_> = legal.iter().map(|&mv| game.recorded_text(line.position(), &legal, mv)).collect();
            assert!(expected.split(' ').all(|text| texts.iter().any(|own| own == text)), "{fen}: {texts:?}");
        });
    }
}

#[test]
fn comments_variations_and_loose_notation_are_read() {
    let text = "\u{feff}% escaped\r\n[White \"A \\\"B\\\" \"C\"\"]\r\n\r\n1.e4! {a (comment\r\n} e7e5 $1 2 Ng1-f3?! (2. f4 (2. d4) 1-0) 2... Nc6 ; rest\r\n3. Bb5 Nf6 4. 0-0 1-0\r\n[FEN \"7k/P7/8/8/8/8/8/K7 w\"]\n1. a8Q+\n[Event \"\"] *";
    assert_eq!(
        replayed("chess", text).unwrap(),
        ["e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 e1g1", "a7a8q", ""]
    );
    let first = &parse("f", text).unwrap()[0];
    assert_eq!((first.tag("white"), first.tag("Result")), (Some("A \"B\" \"C\""), Some("1-0")));
    let aligned = "1. 32-28 17-22  2. 28x17 12 x 21  3. 37-32*  7- 12 1-1\n[FEN \"B:W9:BK47\"] 1. ... 47-15 2. 9- 4 0-2";
    assert_eq!(
        replayed("draughts", aligned).unwrap(),
        ["32-28 17-22 28x17 12x21 37-32 7-12", "47-15 9-4"]
    );
}

#[test]
fn a_replay_goes_on_past_an_unclaimed_draw() {
    let text = "Nf3 Nf6 Ng1 Ng8 ".repeat(3) + "e4";
    assert!(replayed("chess", &text).unwrap()[0].ends_with("f6g8 e2e4"));
}

#[test]
fn a_fault_has_its_line() {
    for (text, expected) in [
        ("1. e4 e5\n2. Ke3", "f:2: move 2: `Ke3` is not legal here"),
        ("1. d4 d5 2. Nf3 e6\n\n3. Nd2", "f:3: move 3: `Nd2` could mean Nbd2 or Nfd2"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "comes after the end of the game"),
        ("\n1. e4 { e5", "f:2: this `{` is never closed"),
        ("1. e4 (1. d4\n", "f:1: this `(` is never closed"),
        ("1. e4 )", "closes nothing"),
        ("[White \"A]\n", "f:1: a tag is like"),
        ("[White\n\"A\"]", "f:1: a tag is like"),
        ("[FEN \"8/8\"]", "the FEN tag"),
        ("1. é4", "`é4` is not a move"),
        (" {} ", "there is no game here"),
    ] {
        assert_mentions(replayed("chess", text), expected);
    }
}

#[test]
fn a_random_game_of_every_variant_reads_back() {
    fn check<G: BoardGame>(id: &str, game: &G) {
        let random = &mut stream(0, id, 0);
        let start = game.start(random);
        let (mut line, mut moves) = (Line::new(game, start.clone()), Vec::new());
        while let Some(&mv) = line.moves().choose(random).filter(|_| line.plies() < 200) {
            moves.push(mv);
            line.play(mv);
        }
        let tags = [("Event", "\"]\n\\".into()), ("FEN", game.recorded_fen(&start))];
        let text = write(game, &tags, &start, &moves, "*");
        let records = parse(id, &text).unwrap();
        let (read, _) =
            records[0].replay(game, id, usize::MAX).unwrap_or_else(|error| panic!("{text}{error}"));
        assert!(
            records.len() == 1
                && read.history() == line.history()
                && read.position() == line.position(),
            "{text}"
        );
        assert_eq!(records[0].tag("Event"), Some("\"] \\"));
    }
    for variant in [testing::variants(), testing::parents()].concat() {
        with_game!(&variant.rules, game => check(&variant.id, game));
    }
}
