//! Skipping work along a run of like cells.

/// The last result of a calculation, which serves a run of equal inputs, as most of a row is.
pub(crate) struct Last<I, O>(Option<(I, O)>);

impl<I: Copy + PartialEq, O: Copy> Last<I, O> {
    pub(crate) const NONE: Self = Self(None);

    #[inline(always)]
    pub(crate) fn get(&mut self, input: I, compute: impl FnOnce() -> O) -> O {
        match self.0 {
            Some((last, output)) if last == input => output,
            _ => {
                let output = compute();
                self.0 = Some((input, output));
                output
            }
        }
    }
}
