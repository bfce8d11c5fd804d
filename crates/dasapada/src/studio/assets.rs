//! The studio's page, script and style, which are compiled in.

use dasapada::front::{BOARD_SCRIPT, BOARD_STYLE, all_glyphs};

use super::guard::Guard;

macro_rules! files {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("web/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files! {
    "app.js" "api.js" "array.js" "campaign.js" "campaigns.js" "chart.js" "dom.js" "draft.js" "editor.js"
    "figures.js" "forms.js" "forms.json" "game.js" "icon.svg" "launch.js" "pieces.js" "play.js" "playboard.js" "pointer.js" "records.js"
    "shelf.js" "sketch.js" "source.js" "studio.css" "symmetry.js" "table.js"
};

/// A file's media type and its text.
pub fn asset(name: &str) -> Option<(&'static str, &'static str)> {
    let shared = [("board.js", BOARD_SCRIPT), ("board.css", BOARD_STYLE)];
    let &(_, text) = FILES.iter().chain(&shared).find(|file| file.0 == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "application/json",
    };
    Some((kind, text))
}

pub fn front_page(guard: &Guard) -> String {
    let page = include_str!("web/index.html").replace("<!-- glyphs -->", &all_glyphs());
    page.replace("PAGE_TOKEN", &guard.page_token).replace("TOKEN", &guard.token)
}
