//! The plugin's gizmos. They are tested here since they need far more of Bevy than the rest of it.

use bevy::gizmos::{GizmoAsset, GizmoPlugin};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_alife::prelude::*;
use bevy_alife::runtime::Layer;
use bevy_alife::{AlifeGizmos, AlifeGizmosPlugin};

const GROUP: Vec3 = vec3(3000.0, 0.0, -1000.0);
const OBSERVER: Vec3 = vec3(6000.0, 0.0, -6000.0);

fn corners_drawn(layer: Layer, is_enabled: bool) -> Vec<Vec3> {
    let builder = Runtime::builder().map("plain", Map::open(8000.0, 8000.0));
    let mut runtime = builder.side(SideDefinition::new("blue")).build().unwrap();
    runtime.edit().add_group(NewGroup::new("sentry", "blue", [3000.0, 1000.0])).unwrap();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), MeshPlugin, GizmoPlugin))
        .add_plugins((AlifePlugin::default(), AlifeGizmosPlugin::default()))
        .insert_resource(Alife::new(runtime));
    app.world_mut().spawn((AlifeObserver::default(), Transform::from_translation(OBSERVER)));
    let mut store = app.world_mut().resource_mut::<GizmoConfigStore>();
    let (config, shapes) = store.config_mut::<AlifeGizmos>();
    (config.enabled, shapes.layers) = (is_enabled, vec![layer]);
    app.update();
    let drawn = app.world().resource::<Assets<GizmoAsset>>().iter();
    let corners = drawn.flat_map(|(_, gizmo)| gizmo.strip_positions.clone());
    corners.filter(|corner| corner.is_finite()).collect()
}

#[test]
fn each_layer_is_drawn_in_the_games_coordinates_until_it_is_turned_off() {
    for (layer, centre, radius) in
        [(Layer::Groups, GROUP, 8.0), (Layer::SpawnRings, OBSERVER, 1500.0)]
    {
        let corners = corners_drawn(layer, true);
        assert!(corners.len() > 10);
        assert!(corners.iter().all(|corner| (corner.distance(centre) - radius).abs() < 0.01));
        assert_eq!(corners_drawn(layer, false), []);
    }
}
