//! Paths: the squares that a piece visits, relative to where it stands.

/// What a square must hold for a path to go on past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Nothing, unless it is one of the path's screens.
    Empty,
    Anything,
    /// A piece of either side.
    Hurdle,
    /// An enemy, which is taken.
    Victim,
}

/// One square of a path, and what the piece may do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Files to the mover's right and ranks forward, from the start of the path.
    pub offset: (i32, i32),
    pub quiet: bool,
    pub capture: bool,
    pub pass: Pass,
}

impl Step {
    /// A square on which the piece can't stop.
    pub(super) fn through(offset: (i32, i32), pass: Pass) -> Self {
        Self { offset, quiet: false, capture: false, pass }
    }

    pub fn stops(&self) -> bool {
        self.quiet || self.capture
    }
}

/// Squares in the order visited. The edge of the board ends a path, and so does a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub steps: Vec<Step>,
    /// How many pieces must stand on the earlier squares for a step to be allowed: 0 or 1.
    pub screens: u8,
    /// Open only on a rank where this type of piece starts.
    pub initial: bool,
    /// Open only from the squares with this number among its piece's, initial or not.
    pub local: Option<u8>,
}

impl Path {
    /// Whether the ranks that its piece starts on decide where it is open.
    pub fn starts_at_home(&self) -> bool {
        self.initial && self.local.is_none()
    }

    /// How many steps it makes before one returns to an earlier square, or to its start.
    pub(super) fn steps_before_revisit(&self) -> usize {
        let revisits = |(index, step): (usize, &Step)| {
            step.offset == (0, 0) || self.steps[..index].iter().any(|old| old.offset == step.offset)
        };
        self.steps.iter().enumerate().position(revisits).unwrap_or(self.steps.len())
    }
}
