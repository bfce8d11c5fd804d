//! The endings of a game as sentences.

use super::words::{joined, when};
use crate::definition::{
    Attrition, Baring, Counting, Endings, Family, Fate, GoalArea, Perpetual, Repetition, Stalemate,
};
use crate::{Definition, Kit, Player};

/// `endings` are those in force.
pub(super) fn sentences(
    kit: &Kit,
    definition: &Definition,
    endings: &Endings,
) -> Vec<Option<String>> {
    if definition.family == Family::Solitaire {
        return vec![Some("One player jumps with either colour, over either, once a move. When no jump is left, fewer men score more".into())];
    }
    let mut lines = match definition.family {
        Family::FourHanded => four_handed(definition),
        _ => two_sided(kit, endings),
    };
    lines.extend(definition.goal.iter().flat_map(goal));
    lines.extend([
        endings.attrition.as_ref().map(attrition),
        endings.counting.as_ref().map(counting),
    ]);
    lines.extend([repetition(kit, endings), standstills(definition, endings)]);
    lines.push(endings.draw_odds.map(|side| {
        format!(
            "{} wins a draw by stalemate, repetition or the count of moves",
            kit.player_name(side.player())
        )
    }));
    lines
}

fn four_handed(definition: &Definition) -> Vec<Option<String>> {
    let mut lines = vec![
        when(definition.teams, "Opposite seats are partners, and can't take each other"),
        Some("There is no check, and a player whose royal piece is taken plays on".into()),
        Some("A player with no move passes".into()),
        when(
            definition.endings.next_royal_only,
            "A player may take the next player's royal piece only",
        ),
    ];
    let Some(stakes) = &definition.stakes else {
        lines.push(Some("A side wins when no other has a royal piece".into()));
        return lines;
    };
    let prices = stakes.pieces.iter().map(|(letter, stake)| Some(format!("{letter} {stake}")));
    lines.extend([
        Some(format!("Captures pay: {}", joined(prices, ", "))),
        stakes.sweep.map(|sweep| {
            format!("Three royal pieces pay {sweep} in all, to a player whose own is left")
        }),
        Some("The game ends when one player has taken three royal pieces, or none is left".into()),
        Some("The payoff is one's stakes, less the mean of the others'".into()),
    ]);
    lines
}

fn goal(goal: &crate::definition::Goal) -> [Option<String>; 2] {
    let area = match (&goal.squares, goal.area) {
        (Some(squares), _) => format!("on {squares}"),
        (None, GoalArea::FarRank) => "on the far rank".into(),
        (None, GoalArea::FarCamp) => "in the far camp".into(),
    };
    let reached = format!(
        "A side {} with {} of its {} {area}{}",
        if goal.loses { "loses" } else { "wins" },
        goal.count.unwrap_or(1),
        goal.pieces.as_deref().unwrap_or("pieces"),
        if goal.full { ", if its move leaves that full" } else { "" }
    );
    let traits = [
        Some(reached),
        goal.black_pieces.as_ref().map(|kinds| format!("for the second side, its {kinds}")),
        when(goal.blocked, "one is enough if no square there is empty"),
        when(goal.safe, "they may not be attacked"),
        when(
            goal.reply,
            "the other side has one more move, to take them or to draw a race of royal pieces",
        ),
    ];
    let limit =
        |moves| format!("After {moves} moves each, the side with fewer pieces at home wins");
    [Some(joined(traits, "; ")), goal.move_limit.map(limit)]
}

fn verb(fate: Fate) -> &'static str {
    ["loses", "wins", "draws"][fate as usize]
}

fn attrition(rule: &Attrition) -> String {
    let counted = [
        rule.pieces.as_ref().map(|kinds| format!("of any one type of {kinds}")),
        when(rule.army, "in all"),
    ];
    let (left, counted) = (rule.left, joined(counted, ", or "));
    if rule.check {
        return format!(
            "A side with {} or fewer pieces {counted} may not leave one of those attacked, or promote it to a type that isn't counted",
            u16::from(left) + 1
        );
    }
    let traits = [
        Some(format!("A side that is down to {left} pieces {counted} {}", verb(rule.result))),
        when(rule.opponent > 0, format!("if the other has {} or more", rule.opponent)),
        when(rule.reply, "unless its next move can change that"),
    ];
    joined(traits, ", ")
}

fn counting(rule: &Counting) -> String {
    let bare = rule.bare.iter().map(|bare| Some(format!("{} with {}", bare.moves, bare.pieces)));
    let traits = [
        rule.moves.map(|moves| format!("{moves} moves")),
        when(!rule.bare.is_empty(), format!("against a lone piece, {}", joined(bare, ", "))),
        when(rule.less_pieces, "less the pieces on the board"),
    ];
    format!("Once no pawn is left, a count draws the game: {}", joined(traits, "; "))
}

/// The sentence for a repetition that has a winner.
fn repetition(kit: &Kit, endings: &Endings) -> Option<String> {
    let result = match endings.repetition {
        Repetition::Draw => return None,
        Repetition::RepeaterWins => "the side that has just moved wins".into(),
        Repetition::RepeaterLoses => "the side that has just moved loses".into(),
        Repetition::WhiteWins => format!("{} wins", kit.player_name(Player::WHITE)),
        Repetition::BlackWins => format!("{} wins", kit.player_name(Player::BLACK)),
    };
    Some(format!("When a position occurs {} times, {result}", endings.repetitions))
}

fn two_sided(kit: &Kit, endings: &Endings) -> Vec<Option<String>> {
    let scoring = |score: Option<f64>| {
        score.map_or_else(String::new, |score| format!(", and the winner scores {score}"))
    };
    let stalemate = match endings.stalemate {
        Stalemate::Draw => "draws",
        Stalemate::StalematerWins => "loses",
        Stalemate::StalematedWins => "wins",
        Stalemate::Pass => "passes, and two draw",
    };
    let removal = if endings.stalemate_removal {
        "removes a piece that hems in its king, or else "
    } else {
        ""
    };
    let unless = if endings.baring == Baring::WinsUnlessReturned {
        ", unless it bares back at once"
    } else {
        ""
    };
    let duellist = kit.read_group("", &endings.duel).unwrap_or_default();
    let vital = (kit.vital(Player::WHITE) | kit.vital(Player::BLACK)) - duellist;
    let has_royals = kit.starting_kinds().iter().any(|kind| kit[kind].royal)
        || endings.attrition.as_ref().is_some_and(|rule| rule.check);
    let perpetual = [
        Some(format!(
            "Perpetual check {}",
            if endings.perpetual_check == Perpetual::CheckerWins { "wins" } else { "loses" }
        )),
        when(
            endings.checks_running > 0,
            format!("{} checks running count as that", endings.checks_running),
        ),
    ];
    vec![
        when(
            has_royals,
            match endings.mated {
                _ if endings.royal_capture => "Taking the royal piece wins".into(),
                Fate::Loses => "Mate wins".into(),
                fate => format!("A side that is mated {}", verb(fate)),
            },
        ),
        when(
            endings.check_limit > 0,
            format!(
                "Giving {} checks wins, or as many as the first position says",
                endings.check_limit
            ),
        ),
        when(
            !vital.is_empty(),
            format!("A side loses with the last of any of: {}", kit.letters(vital)),
        ),
        Some(format!("A stalemated side {removal}{stalemate}{}", scoring(endings.stalemate_score))),
        when(
            endings.stalemate_by_count,
            "In stalemate, the side with fewer pieces counts as the stalemated one, and equal numbers draw",
        ),
        when(
            endings.baring != Baring::None,
            format!("Baring the king wins{unless}{}", scoring(endings.baring_score)),
        ),
        when(endings.perpetual_check != Perpetual::Draw, joined(perpetual, "; ")),
        endings
            .duel
            .as_ref()
            .map(|kind| format!("{kind} takes {kind} wins, and any other capture of {kind} draws")),
        endings
            .loses_without
            .as_ref()
            .map(|kinds| format!("A side with none of {kinds} left loses")),
        endings.wins_without.as_ref().map(|kinds| format!("A side with none of {kinds} left wins")),
        endings.loses_at.map(|few| format!("A side that is down to {few} pieces loses")),
    ]
}

fn standstills(definition: &Definition, endings: &Endings) -> Option<String> {
    let progress = match endings.progress.as_deref() {
        None => " or pawn move".into(),
        Some("") => ", drop or promotion".into(),
        Some(kinds) => format!(", drop, promotion or lasting move of {kinds}"),
    };
    let draws = [
        when(
            endings.repetitions > 0 && endings.repetition == Repetition::Draw,
            format!("a position that occurs {} times", endings.repetitions),
        ),
        when(
            endings.no_progress > 0,
            format!("{} moves without a capture{progress}", endings.no_progress),
        ),
        when(endings.insufficient_material, "material that can't mate"),
        endings
            .few_pieces
            .map(|rule| format!("{} moves with up to {} pieces a side", rule.moves, rule.pieces)),
    ];
    let countdowns = (endings.countdowns.iter()).map(|rule| {
        let traits = [
            Some(format!("{} moves with up to {} pieces against one", rule.moves, rule.pieces)),
            when(rule.long_diagonal, "while that is alone on the long diagonal"),
            when(rule.runs_on, "a count that no capture stops"),
        ];
        Some(joined(traits, ", "))
    });
    let draws = joined(draws.into_iter().chain(countdowns), "; ");

    let verdict = if definition.stakes.is_some() { "It also ends with" } else { "Draws" };
    let promoted = if endings.countdowns.is_empty() {
        ""
    } else {
        ". Moves against one piece count once both sides have one that is no pawn"
    };
    when(!draws.is_empty(), format!("{verdict}: {draws}{promoted}"))
}
