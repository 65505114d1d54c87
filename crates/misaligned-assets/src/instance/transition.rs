//! Blends a shape that the CPU builds, such as a route, into its replacement.

use std::sync::Arc;

use bevy::prelude::*;

use super::root_updates::{AnyRoot, mark_root_changed};
use crate::clock::EffectClock;

/// A smaller change than this, in root units, is continuous motion and is shown at once.
const MIN_BLENDED_DISTANCE: f32 = 0.1;

pub(crate) trait Blend: Sized {
    /// About how far any point moves from `self` to `other`, in root units.
    fn measure_distance(&self, other: &Self) -> f32;

    /// The shape at `share` of the way from `self` to `other`, if that is a valid one.
    fn blend(&self, other: &Self, share: f32) -> Option<Self>;
}

/// The roots that are in a transition, and so have to be updated in the next frame.
#[derive(Resource, Default)]
pub(crate) struct TransitioningRoots(pub Vec<Entity>);

pub(crate) fn continue_transitions(
    mut transitioning: ResMut<TransitioningRoots>,
    mut roots: AnyRoot,
) {
    transitioning
        .0
        .drain(..)
        .for_each(|entity| mark_root_changed(entity, &mut roots));
}

/// A shape that is equal only to its own allocation, so that comparing it costs nothing.
#[derive(Clone, Deref)]
pub(crate) struct Shared<T>(pub Arc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Whether both are `None` or the same allocation.
pub(crate) fn is_same<T>(a: &Option<Arc<T>>, b: &Option<Arc<T>>) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr)
}

/// `None` is an absent shape, or with a `neutral` one, that.
pub(crate) struct Transition<T> {
    shown: Option<Arc<T>>,
    target: Option<Arc<T>>,
    /// The shape that it started from, and the share of its duration that has passed.
    start: Option<(Arc<T>, f32)>,
}

impl<T> Default for Transition<T> {
    fn default() -> Self {
        Self {
            shown: None,
            target: None,
            start: None,
        }
    }
}

impl<T: Blend> Transition<T> {
    pub fn get_shown(&self) -> Option<&Arc<T>> {
        self.shown.as_ref()
    }

    pub fn get_target(&self) -> Option<&Arc<T>> {
        self.target.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.start.is_some()
    }

    /// Advances by one frame towards `target`, and returns whether the shown shape has changed.
    /// A target that arrives in a frame with no real time passing is shown at once.
    pub fn advance(
        &mut self,
        target: Option<Arc<T>>,
        neutral: impl Fn() -> Option<Arc<T>>,
        duration: f32,
        clock: &EffectClock,
    ) -> bool {
        if !is_same(&self.target, &target) {
            let [old, new] = [&self.target, &target].map(|shape| shape.clone().or_else(&neutral));
            // After a small change, a running transition goes on towards the new target.
            if duration <= 0.0 || clock.real_delta() == 0.0 {
                self.start = None;
            } else if old
                .zip(new)
                .is_none_or(|(old, new)| old.measure_distance(&new) > MIN_BLENDED_DISTANCE)
            {
                self.start = self.shown.clone().or_else(&neutral).map(|from| (from, 0.0));
            }
            self.target = target;
        }
        let mut shown = self.target.clone();
        if let Some((from, progress)) = self.start.take().filter(|_| duration > 0.0) {
            let progress = progress + clock.real_delta() / duration;
            if let Some(to) = self
                .target
                .clone()
                .or_else(neutral)
                .filter(|_| progress < 1.0)
            {
                shown = from
                    .blend(&to, progress * (2.0 - progress))
                    .map(Arc::new)
                    .or(shown);
                self.start = Some((from, progress));
            }
        }
        !is_same(&std::mem::replace(&mut self.shown, shown), &self.shown)
    }
}
