//! Fire that feeds on the outlines of writing.

use crate::{Content, effects::prelude::*, simulation::furnace::Furnace};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<FlamingText>(
    "flaming-text",
    EffectKind::Automaton,
    "The content burns from its outlines, in large letters if it is short enough.",
)
.palette(Palette::Fire);

tunables! {
    struct FlamingText {
        /// How much of the screen the flames reach in a neutral mood.
        height: f32 = 0.34, 0.05..=1.0;
        /// What burns when there is no content.
        fallback: Content = Content::from_text("BURN");
    }
}

/// The fewest columns that one character needs in order to be legible as a large letter.
const LEGIBLE: f32 = 5.0;

#[derive(Default)]
struct Pyre {
    furnace: Furnace,
    /// The content and the size that `ink` and `fuel` were made for.
    made_for: Option<(Content, crate::Size)>,
    /// For each cell of the furnace, whether it is inside a letter.
    ink: Vec<bool>,
    /// For each cell of the furnace, whether it is on a letter's outline.
    fuel: Vec<bool>,
}

/// Where the content stands on the screen.
#[derive(Clone, Copy)]
struct Lettering<'a> {
    content: &'a Content,
    atlas: &'a Atlas,
    /// Characters across and down the whole screen.
    span: [f32; 2],
    /// The characters before the content starts, across and down.
    margin: [f32; 2],
    large: bool,
}

impl<'a> Lettering<'a> {
    fn new(content: &'a Content, screen: crate::Size) -> Self {
        let sides = |size: crate::Size| [size.columns() as f32, size.rows() as f32];
        let ([columns, rows], [width, height]) = (sides(screen), sides(content.size()));
        let zoom = (0.86 * columns / width).min(0.8 * rows / height);
        let large = zoom >= LEGIBLE;
        let span = if large {
            [columns / zoom, rows / zoom]
        } else {
            [columns, rows]
        };
        let (left, top) = content.centered_on(screen);
        let margin = if large {
            [
                (span[0] - width) * 0.5,
                (span[1] - height) * 0.5 + span[1] * 0.12,
            ]
        } else {
            [left as f32, top as f32]
        };
        Self {
            content,
            atlas: Atlas::get(),
            span,
            margin,
            large,
        }
    }

    /// Whether there is ink at a place, in fractions of the screen.
    #[inline]
    fn covers(&self, u: f32, v: f32) -> bool {
        let (x, y) = (
            u * self.span[0] - self.margin[0],
            v * self.span[1] - self.margin[1],
        );
        let glyph = self.content.glyph(x as isize, y as isize);
        if x < 0.0 || y < 0.0 || glyph.is_blank() {
            return false;
        }
        let texel = |at: f32, side: usize| (at * side as f32) as usize % side;
        let tile = &self.atlas.tiles()[usize::from(self.atlas.index(glyph))];
        !self.large
            || tile[texel(y, Atlas::TILE_HEIGHT) * Atlas::TILE_WIDTH + texel(x, Atlas::TILE_WIDTH)]
                > 127
    }
}

impl Pyre {
    fn lay_fuel(&mut self, lettering: &Lettering, (columns, rows): (usize, usize)) {
        let centre = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        let covered = |cell| {
            lettering.covers(
                centre(cell % columns, columns),
                centre(cell / columns, rows),
            )
        };
        self.ink.clear();
        self.ink.extend((0..columns * rows).map(covered));
        let inked = |cell: usize| self.ink.get(cell) == Some(&true);
        let on_outline = |cell: usize| {
            let around = [
                cell.wrapping_sub(1),
                cell + 1,
                cell.wrapping_sub(columns),
                cell + columns,
            ];
            around
                .into_iter()
                .any(|neighbour| inked(neighbour) != inked(cell))
        };
        self.fuel.clear();
        self.fuel.extend((0..columns * rows).map(on_outline));
    }
}

impl Effect for FlamingText {
    type State = Pyre;

    fn draw(&self, pyre: &mut Pyre, frame: &mut Frame) {
        let content = if frame.content.is_empty() {
            &self.fallback
        } else {
            frame.content
        };
        let lettering = Lettering::new(content, frame.grid.size());
        let (columns, rows) = Furnace::size_for(frame);
        let wanted = Some((content.clone(), frame.grid.size()));
        if pyre.made_for != wanted {
            pyre.made_for = wanted;
            pyre.lay_fuel(&lettering, (columns, rows));
        }

        let height = self.height * (1.0 + 0.4 * frame.mood.arousal);
        pyre.furnace.run(frame, 0.45, |step| {
            if step.is_hearth() {
                return step.row.fill(0.0);
            }
            step.diffuse(height * rows as f32);
            let (sparks, fuel) = (
                step.dice.at(step.tick).nth(step.y),
                &pyre.fuel[step.y * columns..],
            );
            for (x, heat) in step.row[1..=columns]
                .iter_mut()
                .enumerate()
                .filter(|(x, _)| fuel[*x])
            {
                *heat = heat.max(sparks.range(x as i64, 0.55, 1.0));
            }
        });

        if lettering.large {
            let level = |heat, cell: usize| {
                if pyre.ink[cell] {
                    0.8 + 0.24 * heat
                } else {
                    0.74 * heat
                }
            };
            return pyre.furnace.paint(frame, true, level);
        }
        pyre.furnace.paint(frame, true, |heat, _| 0.62 * heat);
        let (left, top) = content.centered_on(frame.grid.size());
        let (colors, atlas) = (frame.colors, Atlas::get());
        frame.remap(|x, y, flames| {
            let flame = flames.get(x, y).unwrap_or(Cell::CLEAR);
            let written = |dx| content.glyph(x + dx - left as isize, y - top as isize);
            let between_words = !written(-1).is_blank() && !written(1).is_blank();
            if written(0).is_blank() && !between_words {
                return flame;
            }
            Cell::new(written(0), colors.ramp(1.0), flame.flat(atlas).dimmed(0.55))
        });
    }
}
