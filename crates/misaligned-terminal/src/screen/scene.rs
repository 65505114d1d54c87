//! Drawing a list of layers, one over the other.

use super::{
    picture::Inputs,
    recall::{Earlier, Memory, Recall},
    setting::{Setting, or_inherited},
};
use crate::{
    Blend, Cell, Color, Colors, Content, EffectKind, Error, Frame, Grid, Layer, Quality, Region,
    Size, effects,
    frame::raster::Canvas,
    grid::color::byte,
    math::Dice,
    registry::Drawer,
    stack::{Clock, Moment, Ramp, Schedule},
};

/// What a list of layers is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub(super) inputs: &'a Inputs,
    /// The screen's time.
    pub(super) time: f64,
    /// The clock of the enclosing layer.
    pub(super) clock: Clock,
    pub(super) content: &'a Content,
    pub(super) quality: Quality,
    /// Drives these layers' progress in place of their timing.
    pub(super) progress: Option<f32>,
    /// Drives the outermost timelines among these layers and their inner ones.
    pub(super) drive: Option<f32>,
    /// The frames that the enclosing layers recall.
    pub(super) earlier: Earlier<'a>,
}

/// Layers ready to draw.
pub(super) struct Scene {
    nodes: Vec<Node>,
}

/// The working grids of one level of nesting.
#[derive(Default)]
pub(super) struct Scratch {
    sheet: Grid,
    incoming: Grid,
    spare: Grid,
}

/// A stack of unused [`Scratch`] values. All scenes of a screen share it, so that working memory
/// grows with the depth of nesting, and not with the number of groups or of recalled copies.
pub(super) type ScratchPool = Vec<Scratch>;

impl Scene {
    pub(super) fn new(layers: &[Layer], setting: &Setting) -> Result<Self, Error> {
        let nodes =
            (0..layers.len()).map(|index| Node::new(&layers[..index], &layers[index], setting));
        Ok(Self {
            nodes: nodes.collect::<Result<_, _>>()?,
        })
    }

    /// Draws the layers over `grid`, which is opaque.
    pub(super) fn draw(
        &mut self,
        pass: Pass,
        grid: &mut Grid,
        pool: &mut ScratchPool,
        split: &mut f32,
    ) {
        let mut scratch = pool.pop().unwrap_or_default();
        for node in &mut self.nodes {
            node.lay(pass, grid, &mut scratch, pool, split);
        }
        pool.push(scratch);
    }
}

struct Node {
    kind: EffectKind,
    in_place: bool,
    draw: Drawer,
    opacity: f32,
    blend: Blend,
    region: Region,
    schedule: Schedule,
    /// The ramp of the opacity.
    fading: Option<Ramp>,
    text: Content,
    colors: Colors,
    /// The void of the inner layers, which do not inherit a palette that `auto` chose.
    inner_void: Color,
    canvas: Canvas,
    dice: Dice,
    inner: Scene,
    recall: Option<Recall>,
}

impl Node {
    fn new(beneath: &[Layer], layer: &Layer, outer: &Setting) -> Result<Self, Error> {
        let (info, kind) = (layer.effect.info(), layer.effect.kind());
        let kind = if kind == EffectKind::Sequence {
            EffectKind::Group
        } else {
            kind
        };
        let schedule = Schedule::new(layer, &outer.stages)?;
        let setting = outer.inside(layer, beneath.len(), &schedule);
        let inner = if kind == EffectKind::Transition && layer.layers.is_empty() {
            Scene::new(&[Layer::of(&effects::scenes::content::ENTRY)], &setting)?
        } else {
            Scene::new(&layer.script().layers, &setting)?
        };
        let is_lent = |memory: &Memory| memory.beneath_timeline && !outer.stages.is_empty();
        let memory = layer
            .memory()
            // In a recalled frame, layers that look back are muted and need no history.
            .filter(|_| !outer.recalled)
            .filter(|memory| schedule.is_timeline() || !is_lent(memory));
        let recall = memory.map(|memory| Recall::new(beneath, outer, memory));
        let muted = info.memory.is_some() && outer.recalled;
        Ok(Self {
            kind,
            in_place: info.in_place,
            draw: layer.effect.build(layer)?,
            fading: layer.ramps.of_opacity(info)?,
            opacity: if muted { 0.0 } else { layer.opacity },
            blend: layer.blend,
            region: layer.region,
            schedule,
            text: layer.text.clone(),
            colors: setting.colors_or(info.palette),
            inner_void: setting.void(),
            canvas: Canvas::new(or_inherited(setting.raster, info.raster), setting.dither),
            dice: setting.own_dice(),
            inner,
            recall: recall.transpose()?,
        })
    }

    /// Lays the layer over `grid`, by way of `scratch.sheet` where it cannot draw in place.
    fn lay(
        &mut self,
        pass: Pass,
        grid: &mut Grid,
        scratch: &mut Scratch,
        pool: &mut ScratchPool,
        split: &mut f32,
    ) {
        let Scratch {
            sheet,
            incoming,
            spare,
        } = scratch;
        let (columns, rows) = self.region.on(grid.size());
        let size = Size::clamped(columns.len(), rows.len());
        if let Some(recall) = &mut self.recall {
            recall.keep_up(pass, grid.size(), [&columns, &rows], sheet, pool);
        }
        let Some(mut moment) = self.schedule.at(pass.clock, pass.drive) else {
            return;
        };
        moment.progress = pass.progress.unwrap_or(moment.progress);
        let ramped = self
            .fading
            .as_ref()
            .map_or(1.0, |ramp| ramp.at(moment.progress));
        let opacity = byte(self.opacity * moment.fade * ramped as f32);
        if opacity == 0 || size.area() == 0 {
            return;
        }

        let covers = self.blend == Blend::Normal;
        let alters = match self.kind {
            EffectKind::Filter | EffectKind::Transition => true,
            EffectKind::Group => covers,
            _ => false,
        };
        if (alters || self.in_place) && covers && opacity == u8::MAX && size == grid.size() {
            return self.paint(pass, moment, grid, [incoming, spare], pool, split);
        }
        match self.kind {
            _ if alters => sheet.crop(grid, &columns, &rows),
            EffectKind::Group => sheet.reset(size, Cell::solid(self.inner_void)),
            _ => sheet.reset(size, Cell::CLEAR),
        }
        let mut own_split = 0.0;
        self.paint(pass, moment, sheet, [incoming, spare], pool, &mut own_split);
        *split += own_split * f32::from(opacity) / 255.0;
        for (line, drawn) in grid.lines_mut().skip(rows.start).zip(sheet.lines()) {
            self.blend.line(&mut line[columns.clone()], drawn, opacity);
        }
    }

    fn paint(
        &mut self,
        outer: Pass,
        moment: Moment,
        grid: &mut Grid,
        [incoming, spare]: [&mut Grid; 2],
        pool: &mut ScratchPool,
        split: &mut f32,
    ) {
        let pass = Pass {
            clock: moment.clock,
            content: if self.text.is_empty() {
                outer.content
            } else {
                &self.text
            },
            progress: None,
            drive: outer.drive.filter(|_| !self.schedule.is_timeline()),
            earlier: self
                .recall
                .as_ref()
                .map_or(outer.earlier, |recall| recall.earlier(outer.time)),
            ..outer
        };
        match self.kind {
            EffectKind::Group => self.inner.draw(pass, grid, pool, split),
            EffectKind::Transition if moment.progress <= 0.0 => return,
            EffectKind::Transition => {
                incoming.reset(grid.size(), Cell::solid(self.inner_void));
                self.inner.draw(pass, incoming, pool, split);
            }
            _ => {}
        }
        (self.draw)(&mut Frame {
            grid,
            other: incoming,
            spare,
            colors: &self.colors,
            time: moment.clock.time,
            motion: moment.clock.motion,
            progress: moment.progress,
            mood: pass.inputs.mood,
            content: pass.content,
            dice: self.dice,
            quality: pass.quality,
            epoch: pass.inputs.epoch,
            pixel_split: pass.inputs.pixel_split.then_some(split),
            earlier: pass.earlier,
            sightings: pass.inputs.sightings,
            canvas: &mut self.canvas,
        });
    }
}
