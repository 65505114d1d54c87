//! Giving way to a scene when idle, and waking.

use misaligned_terminal::*;

use crate::{screen, size};

fn idling(scene: AmbientScene) -> Screen {
    let ambient = Ambient {
        scene,
        idle: 5.0,
        fps: 12,
    };
    screen(
        Stack {
            ambient,
            ..Stack::over_content([])
        },
        size(40, 12),
    )
}

fn shows_content(screen: &mut Screen, time: f64) -> bool {
    screen
        .advance_unlimited(time, Mood::default(), &"READY".into())
        .to_string()
        .contains("READY")
}

#[test]
fn an_idle_screen_gives_way_and_activity_reveals_it() {
    for scene in [AmbientScene::Rain, AmbientScene::Starfield] {
        let mut screen = idling(scene);
        assert!(shows_content(&mut screen, 4.9));
        assert!(!shows_content(&mut screen, 8.0) && screen.is_asleep(8.0));
        assert!(
            screen
                .grid()
                .cells()
                .iter()
                .any(|cell| !cell.glyph.is_blank())
        );
        screen.touch(8.0);
        assert!(!shows_content(&mut screen, 8.05), "waking is gradual");
        assert!(shows_content(&mut screen, 8.7) && shows_content(&mut screen, 12.9));
        assert!(!shows_content(&mut screen, 15.1));
    }
    assert!(shows_content(&mut idling(AmbientScene::Off), 1e6));
}

#[test]
fn a_sleeping_screen_changes_at_its_own_low_rate() {
    let mut screen = idling(AmbientScene::Rain);
    shows_content(&mut screen, 10.0);
    let before = screen.revision();
    for step in 1..=144 {
        shows_content(&mut screen, 10.0 + f64::from(step) / 144.0);
    }
    assert_eq!(screen.revision() - before, 12);
}
