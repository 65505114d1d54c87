//! The memory of layers that read earlier frames.

use misaligned_terminal::*;

use crate::{layer, screen, size};

/// The grids that `review` keeps, which is the most of any effect.
const HISTORY_LENGTH: usize = 9;

/// The peak memory of drawing stills of `layers`, in grids, above that of an empty stack.
fn measure_grid_count(layers: Vec<Layer>) -> usize {
    let size = size(400, 200);
    let measure = |layers: Vec<Layer>| {
        let draw = || {
            let mut screen = screen(Stack::new(layers), size);
            for time in [9.5, 30.0] {
                screen.render(time, Mood::default(), &Content::default());
            }
        };
        allocation_counter::measure(draw).bytes_max as usize
    };
    // The atlas is allocated once in a process.
    Atlas::get();
    (measure(layers) - measure(vec![layer("solid")])) / (size.area() * size_of::<Cell>())
}

#[test]
fn each_layer_that_looks_back_keeps_one_history() {
    for name in ["review", "freeze", "palimpsest", "phosphor"] {
        let grid_count = measure_grid_count(vec![layer(name); Stack::MAX_RECALLS]);
        assert!(
            grid_count <= Stack::MAX_RECALLS * HISTORY_LENGTH + 2,
            "{name}: {grid_count}"
        );
    }
}

#[test]
fn groups_beneath_and_around_a_history_do_not_multiply_it() {
    let create_group = |layers: Vec<Layer>| Layer {
        opacity: 0.5,
        ..Layer::default().holding(layers)
    };
    let translucent = Layer {
        opacity: 0.5,
        ..layer("solid")
    };
    let groups = vec![create_group(vec![translucent]); 6];
    let nested = (0..Stack::MAX_RECALLS).fold(groups, |layers, _| {
        vec![create_group(layers), layer("review")]
    });
    let grid_count = measure_grid_count(nested);
    assert!(
        grid_count <= Stack::MAX_RECALLS * HISTORY_LENGTH + Stack::MAX_DEPTH,
        "{grid_count}"
    );
}

#[test]
fn too_many_histories_are_refused_with_the_count_and_the_limit() {
    let nested = vec![Layer::default().holding(vec![layer("near-death"); 3]); 2];
    for (layers, count) in [(vec![layer("review"); 64], 64), (nested, 6)] {
        let message = Stack::new(layers).check().unwrap_err().to_string();
        assert!(message.contains("at most 4 layers"), "{message}");
        assert!(message.ends_with(&format!("has {count}")), "{message}");
    }
}

#[test]
fn too_many_redrawn_layers_are_refused_with_the_count_and_the_limit() {
    let check = |bloom_count: usize, size: Size| {
        let layers = [vec![layer("bloom"); bloom_count], vec![layer("review"); 4]].concat();
        Stack::new([Layer::default().holding(layers)]).check_at_size(size)
    };
    assert_eq!(check(14, Size::MAX), Ok(()));
    assert_eq!(check(59, size(400, 200)), Ok(()));
    let message = check(15, Size::MAX).unwrap_err().to_string();
    assert!(
        message.contains("66 layers of 500000 cells") && message.contains("32000000 cells"),
        "{message}"
    );
}
