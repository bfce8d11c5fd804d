//! The pieces' outlines. `scripts/glyphs.py` takes them from Noto Sans Symbols 2, under `OFL.txt`.

use maud::{Markup, html};

/// A name, a silhouette and the lines on it, with tabs between. A square is 200 units wide.
const OUTLINES: &str = include_str!("glyphs.txt");

/// The glyphs that are `wanted`, for `use` elements to refer to as `#NAME-light` and `#NAME-dark`. Their
/// bodies take the `fill`, and their lines the `color`.
pub(super) fn definitions(wanted: impl Fn(&str) -> bool) -> Markup {
    let outlines = OUTLINES
        .lines()
        .filter_map(|line| <[_; 3]>::try_from(Vec::from_iter(line.split('\t'))).ok());
    html! {
        defs {
            @for [id, body, lines] in outlines.filter(|it| it[0].rsplit_once('-').is_some_and(|id| wanted(id.0))) {
                g id=(id) transform="scale(.005)" {
                    path d=(body) {}
                    path d=(lines) fill="currentColor" stroke="currentColor" stroke-width="1.6" stroke-linejoin="round" {}
                }
            }
            circle id="stone-light" r=".4" stroke="currentColor" stroke-width=".035" {}
            circle id="stone-dark" r=".41" fill="currentColor" {}
        }
    }
}

/// The same as an element of a page, which takes no room.
pub(super) fn sheet(wanted: impl Fn(&str) -> bool) -> Markup {
    html! { svg.dp-glyphs aria-hidden="true" { (definitions(wanted)) } }
}

/// That element, with every glyph.
pub fn all_glyphs() -> String {
    sheet(|_| true).into_string()
}
