//! What the shared types promise.

use alife_core::glam::{DVec2, DVec3, Vec2};
use alife_core::settings::{SettingError, Settings};
use alife_core::{Chance, GroupId, MAX_ID, MapId, Place, Point, Pose, Span, SpanError, WorldTime};

alife_core::choice! {
    /// How hard to try.
    pub enum Effort {
        /// Not much.
        #[default]
        Low = "low",
        /// A lot.
        High = "high",
    }
}

alife_core::settings! {
    /// A section.
    pub struct Linger {
        /// How long to stay.
        grace: Span = Span::from_secs(300), unit("host time"), range(0, 3600);
    }
}

alife_core::settings! {
    /// Some settings.
    pub struct Sample {
        /// How near.
        radius: f64 = 1500.0, unit("m"), range(0, 50_000), live;
        /// How far.
        release: Option<f64> = None, unit("m"), range(0, 50_000);
        /// How hard.
        effort: Effort = Effort::Low;
        /// Staying on.
        linger: Linger = Linger::default(), live;
    }
    check release_is_outside;
}

fn release_is_outside(sample: &Sample, problem: &mut dyn FnMut(&str, String)) {
    if sample.release.is_some_and(|release| release < sample.radius) {
        problem("release", "it is inside the radius".into());
    }
}

#[test]
fn settings_are_set_by_dotted_key_and_survive_a_save() {
    let mut sample = Sample::default();
    for (key, text) in [("linger.grace", "90s"), ("effort", "high"), ("release", "1800.5")] {
        sample.set(key, text).unwrap();
    }
    assert_eq!((sample.linger.grace, sample.effort), (Span::from_secs(90), Effort::High));
    assert!(sample.setting("linger.grace").unwrap().live);
    assert!(!sample.setting("effort").unwrap().live);
    let bytes = postcard::to_allocvec(&sample).unwrap();
    assert_eq!(postcard::from_bytes::<Sample>(&bytes).unwrap(), sample);
}

#[test]
fn a_save_from_before_a_setting_existed_gives_it_its_default() {
    let sample: Sample = serde_json::from_str(r#"{"radius": "600"}"#).unwrap();
    assert_eq!(sample, Sample { radius: 600.0, ..Sample::default() });
}

#[test]
fn a_refused_setting_names_its_cause_and_changes_nothing() {
    let mut sample = Sample::default();
    for (key, text, cause) in [
        ("radius", "0,3", "`0.3`"),
        ("radius", "NaN", "not a number"),
        ("radius", "-1", "-1 is not from 0 to 50000"),
        ("linger.grace", "2h", "2h is not from 0s to 1h"),
        ("linger.grace", "0,3s", "`0.3s`"),
        ("effort", "hi", "one of low, high"),
        ("radios", "1", "no setting `radios`"),
    ] {
        let message = sample.set(key, text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(sample, Sample::default());
    }
}

#[test]
fn every_problem_is_reported_at_once() {
    let mut sample = Sample { release: Some(10.0), ..Sample::default() };
    sample.linger.grace = Span::MAX;
    let problems = sample.problems();
    assert_eq!(
        problems.iter().map(SettingError::key).collect::<Vec<_>>(),
        ["linger.grace", "release"]
    );
}

#[test]
fn spans_read_as_people_write_them() {
    for (text, millis) in [
        ("16ms", 16),
        ("0.3s", 300),
        (".5 s", 500),
        ("15min", 900_000),
        ("1h 30m", 5_400_000),
        ("7d", 604_800_000),
        ("0", 0),
    ] {
        let span: Span = text.parse().unwrap();
        assert_eq!(span, Span::from_millis(millis), "{text}");
        assert_eq!(span.to_string().parse(), Ok(span));
    }
    assert!(matches!("90".parse::<Span>(), Err(SpanError::NoUnit(_))));
    assert!(matches!("999999999d".parse::<Span>(), Err(SpanError::TooLong(_))));
    for text in ["", "h", "-2h", "2 weeks", "1.2.3s", "1h30", "2é", ".s"] {
        assert!(matches!(text.parse::<Span>(), Err(SpanError::Malformed(_))), "{text}");
    }
}

#[test]
fn time_saturates_at_both_ends() {
    assert_eq!(WorldTime::NEVER + Span::from_secs(1), WorldTime::NEVER);
    assert_eq!(WorldTime::ZERO - WorldTime::NEVER, Span::ZERO);
    let mut left = Span::from_secs(1);
    left -= Span::MAX;
    assert_eq!(left, Span::ZERO);
    assert_eq!(Span::from_secs_f64(f64::NAN), Span::ZERO);
}

#[test]
fn ids_fit_in_a_double_and_are_never_zero() {
    assert_eq!(GroupId::new(0), None);
    assert_eq!(GroupId::new(MAX_ID + 1), None);
    assert_eq!(GroupId::new(MAX_ID).map(|id| id.get() as f64 as u64), Some(MAX_ID));
    assert!(serde_json::from_str::<GroupId>("0").is_err());
}

#[test]
fn nothing_is_near_across_maps() {
    let upstairs = Place::new(MapId::new(2).unwrap(), [0.0, 0.0]);
    assert_eq!(upstairs.distance([0.0, 0.0].into()), f64::INFINITY);
}

#[test]
fn points_add_up_as_offsets_do() {
    let mut at = Point::new(10.0, 20.0);
    at += Point::new(3.0, -6.0) / 3.0;
    at -= -Point::new(0.5, 0.25);
    assert_eq!(at, Point::new(11.5, 18.25));
}

#[test]
fn places_and_moments_print_as_people_write_them() {
    let cellar = Place::new(MapId::new(2).unwrap(), [1.26, 7.0]);
    assert_eq!(format!("{cellar}; {cellar:.1}"), "1,7 on map 2; 1.3,7.0 on map 2");
    assert_eq!((WorldTime::ZERO + Span::from_mins(90)).to_string(), "90m");
}

#[test]
fn headings_run_clockwise_from_north() {
    assert_eq!(Point::default().heading_to(Point::new(-5.0, 0.0)), 270.0);
    assert!(Point::from_heading(90.0).distance(Point::new(1.0, 0.0)) < 1e-12);
}

#[test]
fn each_seed_purpose_and_subject_has_its_own_stream() {
    let mut rolls = std::collections::BTreeSet::new();
    for seed in 0..20 {
        for purpose in ["", "a", "b", "ab"] {
            for subject in 0..20 {
                let mut chance = Chance::new(seed).purpose(purpose).subject(subject);
                rolls.extend([chance.bits(), chance.bits()]);
            }
        }
    }
    assert_eq!(rolls.len(), 20 * 4 * 20 * 2);
}

#[test]
fn weighted_rolls_follow_their_weights() {
    let mut chance = Chance::new(1);
    let mut counts = [0i32; 4];
    for _ in 0..40_000 {
        counts[chance.weighted([1.0, 0.0, 3.0, f64::NAN]).unwrap()] += 1;
    }
    assert!((counts[0] - 10_000).abs() < 300 && counts[1] + counts[3] == 0, "{counts:?}");
    assert_eq!(chance.weighted([0.0]), None);
}

#[test]
fn positions_convert_from_and_to_glam_without_loss() {
    let vector = DVec2::new(0.1, -123_456.789);
    assert_eq!(Point::from(vector), Point::new(0.1, -123_456.789));
    assert_eq!(DVec2::from(Point::from(vector)), vector);
    assert_eq!(DVec2::from(Place::from(vector)), vector);
    assert_eq!(Pose::from(vector.extend(7.5)), Pose::new([0.1, -123_456.789], 7.5, 0.0));
    assert_eq!(DVec3::from(Pose::from(vector.extend(7.5))), vector.extend(7.5));
    let single = Vec2::new(0.1, 3.0);
    assert_eq!(Place::from(single).point.as_vec2(), single);
}

#[test]
fn a_point_between_equal_ends_does_not_drift() {
    let point = Point::new(0.1, 1234.567);
    for step in 0..=100 {
        assert_eq!(point.lerp(point, f64::from(step) / 100.0), point);
    }
}
