//! The checks can fail, and bad arguments are refused. Each test runs on a workspace of its own.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

struct Workspace(TempDir);

impl Workspace {
    /// Each crate is a name and the rest of its manifest.
    fn with(crates: &[(&str, &str)]) -> Self {
        let workspace = Self(TempDir::new().unwrap());
        let members = "[workspace]\nresolver = '3'\nmembers = ['crates/*']\nexclude = ['crates/alife-bench', 'crates/alife-godot']";
        workspace.write("Cargo.toml", members);
        for (name, rest) in crates {
            workspace.write(&format!("crates/{name}/Cargo.toml"), &manifest(name, rest));
            workspace.write(&format!("crates/{name}/src/lib.rs"), "//! A crate.\n");
        }
        workspace
    }

    /// One crate, a benchmark called `echo` and a fuzz target called `first`.
    fn complete() -> Self {
        let workspace = Self::with(&[("alife-core", "")]);
        let bench = "[workspace]\n[features]\necho = []\n[[bin]]\nname = 'echo'\nrequired-features = ['echo']";
        workspace.write("crates/alife-bench/Cargo.toml", &manifest("alife-bench", bench));
        let echo =
            "fn main() {\n    println!(\"{:?}\", Vec::from_iter(std::env::args().skip(1)));\n}\n";
        workspace.write("crates/alife-bench/src/bin/echo.rs", echo);
        let fuzz = "[workspace]\n[[bin]]\nname = 'first'\npath = 'fuzz_targets/first.rs'";
        workspace.write("fuzz/Cargo.toml", &manifest("fuzz", fuzz));
        workspace.write("fuzz/fuzz_targets/first.rs", "fn main() {}\n");
        workspace.write("fuzz/seeds/first/greeting", "hello");
        workspace
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn xtask(&self, line: &str) -> Output {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.args(line.split_whitespace()).current_dir(self.0.path().join("crates"));
        xtask
            .env("CARGO_TARGET_DIR", self.0.path().join("target"))
            .env("CARGO_TERM_COLOR", "never");
        xtask.env("CARGO_HOME", self.0.path().join("home")).env("CARGO_NET_OFFLINE", "true");
        xtask.output().unwrap()
    }

    #[track_caller]
    fn passes(&self, line: &str) -> String {
        let output = self.xtask(line);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn fails(&self, line: &str, causes: &[&str]) {
        let output = self.xtask(line);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success(), "`{line}` passed: {said}");
        assert!(causes.iter().all(|cause| said.contains(cause)), "`{line}` said: {said}");
    }
}

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n{rest}\n")
}

/// A house in which `alife-path`, on floor 1, has these lines in its manifest.
fn house(path_needs: &str) -> Workspace {
    Workspace::with(&[
        ("alife-core", ""),
        ("alife-path", path_needs),
        ("alife-terrain", ""),
        ("alife-world", ""),
        ("alife-testkit", "publish = false"),
    ])
}

#[test]
fn a_crate_may_use_lower_floors_and_test_with_any() {
    let needs =
        "[dependencies]\nalife-core.path = '../alife-core'\nlibm = '0.2'\n[dev-dependencies]
        alife-world.path = '../alife-world'\nalife-testkit.path = '../alife-testkit'";
    house(needs).passes("ci floors");
}

#[test]
fn no_crate_may_use_the_hidden_items_of_another_but_for_macros_helpers() {
    let workspace = Workspace::with(&[
        ("alife-core", ""),
        ("alife-path", "[dependencies]\nalife-core.path = '../alife-core'"),
        ("alife-world", "[dependencies]\nalife-path.path = '../alife-path'"),
    ]);
    let allowed = "/// Not `#[doc(hidden)]`.\npub fn shift() {}
        #[doc(hidden)] pub mod __macro {} #[doc(hidden)] pub fn for_tests() {}";
    workspace.write("crates/alife-core/src/lib.rs", allowed);
    workspace.write("crates/alife-world/src/lib.rs", "pub fn f() { __macro::m!(a.shift(), Part) }");
    workspace.passes("ci hidden");
    for (source, item) in [
        ("impl A { #[doc(hidden)] #[inline] pub fn shift(__a: u8) {} }", "`pub fn shift`"),
        ("pub struct A { #[doc(hidden)] pub shift: u8 }", "`pub shift`"),
        ("#[cfg_attr(not(test), doc(hidden))] pub use a::{B, C};", "`pub use a`"),
        ("macro_rules! m { () => { #[doc(hidden)] pub struct Part; } }", "`pub struct Part`"),
        ("#![doc(hidden)]\npub fn all() {}", "the whole module"),
    ] {
        workspace.write("crates/alife-core/src/deep/part.rs", source);
        workspace.fails("ci hidden", &["part.rs", item, "may use"]);
    }
}

#[test]
fn a_dependency_on_the_same_floor_or_above_fails_however_it_is_written() {
    for (needs, culprit) in [
        ("[dependencies]\nalife-terrain.path = '../alife-terrain'", "alife-terrain (floor 1)"),
        ("[dependencies]\nalife-world = '0.1'", "alife-world (floor 2)"),
        (
            "[dependencies]\nw = { package = 'alife-world', path = '../alife-world', optional = true }",
            "alife-world (floor 2)",
        ),
        ("[build-dependencies]\nalife-world.path = '../alife-world'", "alife-world (floor 2)"),
        ("[target.'cfg(windows)'.dependencies]\nalife-world = '0.1'", "alife-world (floor 2)"),
        ("[dependencies]\nalife-testkit.path = '../alife-testkit'", "alife-testkit (no floor)"),
    ] {
        house(needs).fails("ci floors", &["alife-path (floor 1) may not depend on", culprit]);
    }
}

#[test]
fn a_crate_on_no_floor_and_published_test_support_both_fail() {
    Workspace::with(&[("alife-attic", ""), ("alife-testkit", "")])
        .fails("ci floors", &["alife-attic is on no floor", "needs `publish = false`"]);
}

#[test]
fn an_unregistered_fuzz_target_fails_with_the_line_to_add() {
    let workspace = Workspace::complete();
    workspace.passes("ci targets");
    workspace.write("fuzz/fuzz_targets/second.rs", "");
    let line = r#"{ name = "second", path = "fuzz_targets/second.rs" },"#;
    workspace.fails("ci targets", &[line]);
    workspace.fails("fuzz", &[line]);
    fs::remove_file(workspace.0.path().join("fuzz/fuzz_targets/first.rs")).unwrap();
    workspace.fails("ci targets", &["first.rs is registered but missing"]);
}

#[test]
fn a_fuzz_target_with_no_seed_fails_and_so_do_seeds_with_no_target() {
    let workspace = Workspace::complete();
    workspace.write("fuzz/seeds/first/greeting", "");
    workspace.write("fuzz/seeds/second/greeting", "hello");
    workspace.fails("ci targets", &["first has no seed", "fuzz/seeds/second belongs to no target"]);
    fs::remove_dir_all(workspace.0.path().join("fuzz/seeds")).unwrap();
    workspace.fails("ci targets", &["first has no seed"]);
}

#[test]
fn the_ignored_tests_are_run_and_must_exist() {
    let workspace = Workspace::with(&[("alife-core", "")]);
    let with_test = |test: &str| workspace.write("crates/alife-core/src/lib.rs", test);
    with_test("#[test] fn plain() {}");
    workspace.fails("ci ignored", &["no ignored test"]);
    with_test("#[test] #[ignore] fn on_real_data() {}");
    assert!(workspace.passes("ci ignored").contains("on_real_data ... ok"));
    with_test("#[test] #[ignore] fn on_real_data() { panic!() }");
    workspace.fails("ci ignored", &["`cargo xtask ci ignored`"]);
}

#[test]
#[ignore = "needs rustfmt and clippy"]
fn the_linters_reach_every_workspace_and_no_failure_hides_another() {
    let workspace = Workspace::complete();
    workspace.write("crates/bevy_alife/Cargo.toml", &manifest("bevy_alife", ""));
    workspace.write("crates/bevy_alife/src/lib.rs", "//! A plugin.\n");
    workspace.write("crates/bevy_alife/top-down/Cargo.toml", &manifest("top-down", "[workspace]"));
    workspace.write("crates/bevy_alife/top-down/src/main.rs", "fn main() {}\n");
    workspace.write("crates/alife-godot/Cargo.toml", &manifest("alife-godot", "[workspace]"));
    workspace.write("crates/alife-godot/src/lib.rs", "//! An addon.\n");
    workspace.passes("ci fmt clippy doc");
    workspace.write("crates/alife-godot/src/lib.rs", "pub fn main(){let in_addon=1;}");
    workspace.write("crates/bevy_alife/src/lib.rs", "pub fn main(){let in_plugin=1;}");
    workspace.write("crates/bevy_alife/top-down/src/main.rs", "fn main(){let in_game=1;}");
    workspace.write("crates/alife-core/src/lib.rs", "pub fn main(){let in_main=1;}");
    workspace.write("crates/alife-bench/src/bin/echo.rs", "fn main(){let in_bench=1;}");
    workspace.write("fuzz/fuzz_targets/first.rs", "fn main(){let in_fuzz=1;}");
    let unformatted = String::from_utf8(workspace.xtask("ci fmt").stdout).unwrap();
    let names = ["in_main", "in_plugin", "in_game", "in_addon", "in_bench", "in_fuzz"];
    assert!(names.iter().all(|name| unformatted.contains(name)));
    workspace.fails(
        "ci fmt floors clippy doc",
        &[
            "`in_main`",
            "`in_plugin`",
            "`in_bench`",
            "missing documentation",
            "`cargo xtask ci fmt clippy doc`",
        ],
    );
}

#[test]
fn a_feature_that_builds_only_with_another_fails() {
    let workspace = Workspace::with(&[("alife-core", "[features]\nbase = []\nextra = []")]);
    workspace.passes("ci features");
    let source =
        "#[cfg(feature = \"base\")] pub struct A; #[cfg(feature = \"extra\")] pub type B = A;";
    workspace.write("crates/alife-core/src/lib.rs", source);
    workspace.fails("ci features", &["--features extra` failed"]);
}

#[test]
fn standard_output_is_the_benchmarks_alone() {
    let printed = Workspace::complete().passes("bench --json echo long short");
    assert_eq!(printed.trim(), r#"["--json", "long", "short"]"#);
}

#[test]
fn packages_need_their_licences_and_are_verified_against_todays_code() {
    let needs = "[dependencies]\nalife-core = { path = '../alife-core', version = '0.1.0' }";
    let workspace = Workspace::with(&[
        ("alife-core", ""),
        ("alife-path", needs),
        ("alife-testkit", "publish = false"),
    ]);
    workspace
        .fails("package", &["alife-core has no LICENSE-APACHE", "alife-path has no README.md"]);
    for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
        workspace.write(&format!("crates/alife-core/{file}"), "");
        workspace.write(&format!("crates/alife-path/{file}"), "");
    }
    for name in ["Old", "New"] {
        workspace.write("crates/alife-core/src/lib.rs", &format!("pub struct {name};"));
        workspace.write("crates/alife-path/src/lib.rs", &format!("pub use alife_core::{name};"));
        let kept = workspace.passes("package");
        assert_eq!(kept.lines().filter(|file| workspace.0.path().join(file).exists()).count(), 2);
    }
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let workspace = Workspace::complete();
    for (line, cause) in [
        ("", "name a task"),
        ("dance", "no task `dance`"),
        ("ci floor", "no step `floor`; choose from fmt, floors"),
        ("ci --except floor", "no step `floor`; choose from fmt, floors"),
        ("bench", "name a benchmark: echo"),
        ("bench ohce", "no benchmark `ohce`; choose from echo"),
        ("bench echo --jsno", "`--jsno` was not expected"),
        ("fuzz last", "no fuzz target `last`; choose from first"),
        ("fuzz first second", "`second` was not expected"),
        ("fuzz --time", "needs a duration"),
        ("fuzz --time 10", "`10` is not a duration"),
        ("fuzz --time=500ms", "`500ms` is too short"),
        ("fuzz --time 100years", "is too long"),
        ("package alife-attic", "no published crate `alife-attic`"),
        ("semver", "name the commit"),
        ("semver nowhere", "no commit `nowhere`"),
    ] {
        workspace.fails(line, &[cause]);
    }
}
