//! Paths of single steps that turn as they go.

use super::{Pass, Path, Step, betza};
use crate::Geometry;
use crate::definition::{Dialect, PathShape};

/// The eight single steps, each 45° clockwise from the one before.
const COMPASS: [(i32, i32); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// Every path of a shape: each first step, turning either way round.
pub fn bent_paths(shape: &PathShape, dialect: Dialect) -> Result<Vec<Path>, String> {
    if shape.turns.is_empty()
        || shape.turns.iter().any(|turn| turn % 45 != 0 || turn.unsigned_abs() > 135)
    {
        return Err("`turns` needs one or more multiples of 45, from -135 to 135".into());
    }
    if shape.steps == Some(0) || shape.move_every == Some(0) {
        return Err("`steps` and `move_every` are 1 or more".into());
    }
    let legs = betza::legs(&shape.first, dialect, true).map_err(|error| error.to_string())?;
    let single_step = "`first` is a single step, such as `W`, `F` or `fF`";
    if legs.is_empty() {
        return Err(single_step.into());
    }
    let length = shape.steps.map_or(2 * Geometry::MAX_SIDE, usize::from);
    let move_every = shape.move_every.map_or(1, usize::from);
    let mut paths = Vec::new();
    for leg in legs {
        let first = COMPASS.iter().position(|&step| step == leg.leap && leg.range == Some(1));
        let first = first.ok_or(single_step)? as i32;
        for hand in [1, -1] {
            let (mut heading, mut offset) = (first, (0, 0));
            let mut steps: Vec<Step> = Vec::new();
            for (number, turn) in (1..=length).zip(shape.turns.iter().cycle()) {
                let (x, y) = COMPASS[heading.rem_euclid(8) as usize];
                offset = (offset.0 + x, offset.1 + y);
                if offset == (0, 0) || steps.iter().any(|step| step.offset == offset) {
                    break;
                }
                let quiet = leg.quiet && number.is_multiple_of(move_every);
                steps.push(Step {
                    quiet,
                    capture: leg.capture,
                    ..Step::through(offset, Pass::Empty)
                });
                heading += hand * turn / 45;
            }
            paths.push(Path { steps, screens: 0, initial: leg.initial, local: None });
        }
    }
    Ok(paths)
}
