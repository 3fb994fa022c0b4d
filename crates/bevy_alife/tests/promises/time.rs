use bevy_alife::runtime::Span;
use bevy_time::Virtual;

use crate::*;

fn world_seconds_in(game: &mut Game, frames: u32) -> f64 {
    let start = game.alife().world().now();
    (0..frames).for_each(|_| game.app.update());
    game.alife().world().now().as_secs_f64() - start.as_secs_f64()
}

fn clock(game: &mut Game) -> Mut<'_, Time<Virtual>> {
    game.app.world_mut().resource_mut()
}

#[test]
fn the_world_goes_by_virtual_time_in_any_schedule() {
    for plugin in [AlifePlugin::default(), AlifePlugin::in_schedule(FixedPreUpdate)] {
        let alife = Alife::new(plain().build().unwrap());
        let mut game = Game::with(|app| _ = app.add_plugins(plugin).insert_resource(alife));
        game.app.update();
        assert_eq!(world_seconds_in(&mut game, 10), 1.0);
        clock(&mut game).set_relative_speed(2.0);
        assert_eq!(world_seconds_in(&mut game, 10), 2.0);
        clock(&mut game).pause();
        assert_eq!(world_seconds_in(&mut game, 10), 0.0);
        clock(&mut game).unpause();
        assert_eq!(world_seconds_in(&mut game, 5), 1.0);
    }
}

#[test]
fn frames_of_no_whole_microseconds_do_not_drift() {
    let mut game = Game::new();
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(12_500_500)));
    (0..=1000).for_each(|_| game.app.update());
    assert_eq!(game.alife().until_next_tick(), Span::from_micros(24_500));
}

#[test]
fn changes_flow_back_while_time_is_paused() {
    let (mut game, squad, _) = Game::meeting("sentry");
    clock(&mut game).pause();
    let (_, entity) = game.members(squad)[0];
    game.entity(entity).despawn();
    game.app.update();
    assert_eq!(game.size(squad), 1);
}

#[test]
fn a_games_systems_can_run_between_the_sets() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(f64, usize)>);

    fn look(mut seen: ResMut<Seen>, alife: Res<Alife>) {
        seen.0.push((alife.world().now().as_secs_f64(), alife.world().members().count()));
    }

    use AlifeSystems::{Advance, Apply, Report};
    let (mut game, squad, _) = Game::meeting("sentry");
    let looks = (look.before(Report), look.after(Report).before(Advance), look.after(Apply));
    game.app.init_resource::<Seen>().add_systems(PreUpdate, looks);
    let (_, entity) = game.members(squad)[0];
    game.entity(entity).despawn();
    game.app.update();
    assert_eq!(game.app.world().resource::<Seen>().0, [(5.9, 2), (5.9, 1), (6.0, 1)]);
}
