//! One comparison, and whether it meets its target.

/// What a case must reach.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    /// The baseline costs at least this many times ours.
    Faster(f64),
    /// Ours costs at most this many times the baseline.
    Within(f64),
    /// It is reported, and has no target.
    None,
}

/// One line of the report.
#[derive(Debug, Clone)]
pub struct Case {
    /// The work, in a few words.
    pub work: String,
    /// What the baseline is.
    pub against: &'static str,
    /// Our cost.
    pub ours: f64,
    /// The baseline's cost.
    pub baseline: f64,
    /// The unit of both costs.
    pub unit: &'static str,
    /// What their ratio must reach.
    pub target: Target,
    /// Other things that were measured, by name.
    pub notes: Vec<(&'static str, f64)>,
}

impl Case {
    /// A case of two times in milliseconds: ours, then the baseline's.
    pub fn new(
        work: impl Into<String>,
        against: &'static str,
        [ours, baseline]: [f64; 2],
        target: Target,
    ) -> Self {
        Self {
            work: work.into(),
            against,
            ours,
            baseline,
            unit: "ms",
            target,
            notes: Vec::new(),
        }
    }

    /// Adds something else that was measured.
    pub fn note(mut self, name: &'static str, value: f64) -> Self {
        self.notes.push((name, value));
        self
    }

    /// Replaces the unit of both costs.
    pub fn with_unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// The ratio that the target speaks of.
    pub fn ratio(&self) -> f64 {
        match self.target {
            Target::Within(_) => self.ours / self.baseline,
            Target::Faster(_) | Target::None => self.baseline / self.ours,
        }
    }

    /// A cost that is lost in the noise, and so not above zero, meets nothing.
    pub fn met(&self) -> Option<bool> {
        let measured = self.ours > 0.0 && self.baseline > 0.0;
        match self.target {
            Target::Faster(least) => Some(measured && self.ratio() >= least),
            Target::Within(most) => Some(measured && self.ratio() <= most),
            Target::None => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_at_its_limit_and_not_past_it() {
        let met = |costs, target| Case::new("", "", costs, target).met();
        assert_eq!(met([1.0, 2.0], Target::Faster(2.0)), Some(true));
        assert_eq!(met([1.1, 2.0], Target::Faster(2.0)), Some(false));
        assert_eq!(met([3.0, 1.0], Target::Within(3.0)), Some(true));
        assert_eq!(met([3.1, 1.0], Target::Within(3.0)), Some(false));
        assert_eq!(met([-0.1, 1.0], Target::Within(3.0)), Some(false));
    }
}
