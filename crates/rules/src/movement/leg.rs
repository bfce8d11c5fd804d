//! Straight moves, and chains of them, as paths.

use super::{MAX_PATHS, Pass, Path, Step, betza, too_many_paths};
use crate::Geometry;
use crate::definition::{Chain, Dialect};

const SIDE: usize = Geometry::MAX_SIDE;

/// How a leg treats the pieces along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Free,
    /// Every square on the way must be empty.
    Lame,
    /// The square half way must hold this.
    Over(Pass),
    /// Exactly one piece is hopped.
    Hop,
    /// One piece is hopped, and the leg ends one leap behind it.
    Behind,
    /// So many squares at the start are ignored.
    Skip(usize),
}

/// One direction of one atom, with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// Files to the mover's right, and ranks forward.
    pub leap: (i32, i32),
    /// The fewest leaps in a row.
    pub least: usize,
    /// The most, or `None` for as many as fit.
    pub range: Option<usize>,
    pub way: Way,
    pub quiet: bool,
    pub capture: bool,
    pub en_passant: bool,
    /// It may end on any piece, if another leg follows.
    pub perch: bool,
    pub initial: bool,
}

impl Leg {
    pub(crate) fn paths(&self) -> Vec<Path> {
        match self.way {
            Way::Hop if self.least == 1 => vec![self.path(self.steps(None), 1)],
            _ => self.walks().into_iter().map(|steps| self.path(steps, 0)).collect(),
        }
    }

    fn path(&self, steps: Vec<Step>, screens: u8) -> Path {
        Path { steps, screens, initial: self.initial, local: None }
    }

    /// The leg's steps, once for each square that a hopper's hurdle can be on.
    fn walks(&self) -> Vec<Vec<Step>> {
        match self.way {
            Way::Hop | Way::Behind => {
                (1..self.range.unwrap_or(SIDE)).map(|hurdle| self.steps(Some(hurdle))).collect()
            }
            _ => vec![self.steps(None)],
        }
    }

    fn steps(&self, hurdle: Option<usize>) -> Vec<Step> {
        let (x, y) = self.leap;
        let length = x.abs().max(y.abs());
        let range = self.range.unwrap_or(SIDE);
        let (passed, last) = match (self.way, hurdle) {
            (Way::Behind, Some(hurdle)) => (hurdle, hurdle + 1),
            (Way::Skip(skipped), _) => (skipped, range),
            _ => (hurdle.unwrap_or(0), range),
        };
        let mut steps = Vec::new();
        for number in 1..=last {
            let leaps = number as i32 - 1;
            // Division rounds toward zero, which sends a lame knight along its longer side first.
            let at = |part: i32, of: i32| (leaps * x + part * x / of, leaps * y + part * y / of);
            match self.way {
                Way::Lame => steps
                    .extend((1..length).map(|part| Step::through(at(part, length), Pass::Empty))),
                Way::Over(pass) if length > 1 => steps.push(Step::through(at(1, 2), pass)),
                _ => {}
            }
            let lands = number > passed && number >= self.least;
            steps.push(Step {
                offset: at(1, 1),
                quiet: lands && self.quiet,
                capture: lands && self.capture,
                pass: match self.way {
                    _ if hurdle == Some(number) => Pass::Hurdle,
                    Way::Skip(skipped) if number <= skipped => Pass::Anything,
                    _ => Pass::Empty,
                },
            });
        }
        steps
    }
}

/// The turn from one leap to the next, in eighths of a circle, clockwise.
pub(super) fn turn((x, y): (i32, i32), (next_x, next_y): (i32, i32)) -> usize {
    let angle = f64::from(y * next_x - x * next_y).atan2(f64::from(x * next_x + y * next_y));
    ((angle / std::f64::consts::FRAC_PI_4).round() as i32).rem_euclid(8) as usize
}

/// The legs that one stage of a chain may take, and a bit for each turn that may lead into it.
pub(super) struct Stage {
    pub legs: Vec<Leg>,
    pub turns: u8,
    /// It makes as many leaps as the leg before.
    pub as_far: bool,
}

/// Every way to take one leg of each stage in turn.
pub(super) fn join(stages: &[Stage]) -> Result<Vec<Path>, String> {
    let mut paths = Vec::new();
    let start = Path { steps: Vec::new(), screens: 0, initial: false, local: None };
    extend(&start, None, stages, &mut paths, &mut 0)?;
    Ok(paths)
}

/// `previous` is the leg before, and how many leaps it made. `tried` counts the partial paths too, which bounds the work.
fn extend(
    so_far: &Path,
    previous: Option<(&Leg, usize)>,
    stages: &[Stage],
    paths: &mut Vec<Path>,
    tried: &mut usize,
) -> Result<(), String> {
    let Some((stage, later)) = stages.split_first() else {
        return Ok(());
    };
    *tried += 1;
    if paths.len() > MAX_PATHS || *tried > 4 * MAX_PATHS {
        return Err(too_many_paths());
    }
    let (x, y) = so_far.steps.last().map_or((0, 0), |step| step.offset);
    let has_taken = so_far.steps.iter().any(|step| step.pass == Pass::Victim);
    let follows = |leg: &&Leg| {
        previous.is_none_or(|(last, _)| stage.turns >> turn(last.leap, leg.leap) & 1 == 1)
    };
    for leg in stage.legs.iter().filter(follows) {
        if has_taken && leg.capture {
            return Err("a move takes one piece at most, so mark the later legs `m`".into());
        }
        // Marks the landings of a leg that can only end on a hurdle, too.
        let mut probe = Leg { quiet: leg.quiet || !later.is_empty(), ..*leg };
        if let Some((_, leaps)) = previous.filter(|_| stage.as_far) {
            (probe.least, probe.range) = (leaps, Some(leaps));
        }
        let length = |(x, y): (i32, i32)| x.abs().max(y.abs()) as usize;
        for walk in probe.walks() {
            let moved = walk
                .into_iter()
                .map(|step| Step { offset: (x + step.offset.0, y + step.offset.1), ..step })
                .take_while(|step| step.offset.0.abs().max(step.offset.1.abs()) < SIDE as i32);
            let mut path = Path { initial: so_far.initial || leg.initial, ..so_far.clone() };
            if later.is_empty() {
                path.steps.extend(moved);
                paths.extend(path.steps.iter().any(Step::stops).then_some(path));
                continue;
            }
            for step in moved {
                let ends = [
                    (leg.quiet, if leg.perch { Pass::Anything } else { Pass::Empty }),
                    (leg.capture, Pass::Victim),
                    (leg.perch && !leg.quiet, Pass::Hurdle),
                ];
                for (_, pass) in ends.into_iter().filter(|&(may, _)| may && step.stops()) {
                    path.steps.push(Step::through(step.offset, pass));
                    let leaps = length((step.offset.0 - x, step.offset.1 - y)) / length(leg.leap);
                    extend(&path, Some((leg, leaps)), later, paths, tried)?;
                    path.steps.pop();
                }
                path.steps.push(Step::through(step.offset, step.pass));
            }
        }
    }
    Ok(())
}

/// The paths of a piece's `chains` entry.
pub fn chain_paths(chain: &Chain, dialect: Dialect) -> Result<Vec<Path>, String> {
    if !(2..=betza::MAX_LEGS).contains(&chain.legs.len()) {
        return Err(format!("`legs` lists 2 to {} moves", betza::MAX_LEGS));
    }
    let mut turns = if chain.turns.is_empty() { u8::MAX } else { 0 };
    for &degrees in &chain.turns {
        if degrees % 45 != 0 || !(0..=180).contains(&degrees) {
            return Err("`turns` lists multiples of 45, from 0 to 180".into());
        }
        turns |= 1 << (degrees / 45) | 1 << ((8 - degrees / 45) % 8);
    }
    let stage = |(index, text): (usize, &String)| {
        let legs = betza::legs(text, dialect, index + 1 == chain.legs.len());
        Ok(Stage { legs: legs.map_err(|error| error.to_string())?, turns, as_far: false })
    };
    let mut paths =
        join(&chain.legs.iter().enumerate().map(stage).collect::<Result<Vec<_>, String>>()?)?;
    if chain.self_avoiding {
        for path in &mut paths {
            path.steps.truncate(path.steps_before_revisit());
        }
        paths.retain(|path| path.steps.iter().any(Step::stops));
    }
    if paths.is_empty() {
        return Err("these legs can't follow each other with these `turns`".into());
    }
    Ok(paths)
}
