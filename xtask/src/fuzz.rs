//! `cargo xtask fuzz`: running the fuzz targets.

use std::fs::DirEntry;
use std::panic::resume_unwind;
use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};

use crate::metadata::{self, FUZZ_MANIFEST};
use crate::require_known;
use crate::shell::{Run, command, report, require_cargo_tool};

const FOLDER: &str = "fuzz/fuzz_targets";
/// The inputs that every run starts from, in a folder for each target.
const SEEDS: &str = "fuzz/seeds";
/// The inputs that runs have found. They are not in the repository.
const FOUND: &str = "fuzz/corpus";
/// Sanitizers need a nightly toolchain, and one code generation unit would leave a core idle.
const BUILD_OPTIONS: &str = "--fuzz-dir fuzz --sanitizer none --codegen-units 16";
const DEFAULT_SECONDS: i32 = 60;
const CI_SECONDS: i32 = 5;

#[derive(Clone, Copy)]
struct Session {
    /// For each target.
    seconds: i32,
    build_options: &'static str,
    fuzzer_options: &'static str,
}

pub(crate) fn run(arguments: &[&str]) -> Result<()> {
    let (mut target, mut seconds) = (None, DEFAULT_SECONDS);
    let mut arguments = arguments.iter().copied();
    while let Some(argument) = arguments.next() {
        match argument.split_once('=').map_or((argument, None), |(flag, value)| (flag, Some(value)))
        {
            ("--time", value) => {
                let value = value.or_else(|| arguments.next());
                seconds = parse_seconds(value.context("--time needs a duration, such as 10m")?)?;
            }
            _ if target.is_none() && !argument.starts_with('-') => target = Some(argument),
            _ => bail!("`{argument}` was not expected; write `fuzz [TARGET] [--time 10m]`"),
        }
    }
    let targets = metadata::binaries(FUZZ_MANIFEST)?;
    let names: Vec<&str> = targets.iter().map(|target| &*target.name).collect();
    match target {
        Some(name) => require_known("fuzz target", name, names.iter().copied())?,
        None => check_targets()?,
    }
    let names = target.map_or(names, |name| vec![name]);
    fuzz(&names, Session { seconds, build_options: "", fuzzer_options: "" })
}

/// An instrumented build of the whole runtime takes far longer than its runs. So this fuzzes the crates that
/// stand alone, and the tests of `alife-fuzz-seeds` run every target on its seeds.
pub(crate) fn briefly() -> Result<()> {
    let targets = metadata::binaries(FUZZ_MANIFEST)?;
    let quick = targets.iter().filter(|target| target.required_features.is_empty());
    let session = Session {
        seconds: CI_SECONDS,
        build_options: "--no-default-features",
        fuzzer_options: "-seed=1",
    };
    fuzz(&quick.map(|target| &*target.name).collect::<Vec<_>>(), session)
}

pub(crate) fn all_briefly() -> Result<()> {
    run(&["--time", &format!("{CI_SECONDS}s")])
}

pub(crate) fn check_targets() -> Result<()> {
    let targets = metadata::binaries(FUZZ_MANIFEST)?;
    let mut problems =
        seed_problems(&targets.iter().map(|target| &*target.name).collect::<Vec<_>>());
    let sources = targets.into_iter().map(|target| target.src_path);
    let (registered, missing): (Vec<_>, Vec<_>) = sources.partition(|source| source.exists());
    let missing =
        missing.iter().map(|source| format!("{} is registered but missing", source.display()));
    problems.extend(missing);
    for entry in fs::read_dir(FOLDER).with_context(|| format!("could not read {FOLDER}"))? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let Some(name) = file.strip_suffix(".rs") else { continue };
        if !registered.iter().any(|source| source.ends_with(Path::new(FOLDER).join(&file))) {
            problems.push(format!(
                r#"add this line to `bin` in {FUZZ_MANIFEST}: {{ name = "{name}", path = "fuzz_targets/{file}" }},"#
            ));
        }
    }
    problems.sort();
    report(problems)
}

/// A folder that cannot be read counts as empty, which is then reported.
fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn seed_problems(targets: &[&str]) -> Vec<String> {
    let is_seed = |entry: DirEntry| entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let unseeded = targets
        .iter()
        .filter(|name| !entries(Path::new(SEEDS).join(name)).any(is_seed))
        .map(|name| format!("{name} has no seed; put a small valid input in {SEEDS}/{name}"));
    let orphans = entries(SEEDS)
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| !targets.contains(&name.as_str()))
        .map(|name| format!("{SEEDS}/{name} belongs to no target"));
    unseeded.chain(orphans).collect()
}

/// libFuzzer takes whole seconds as an `int`, and takes zero to mean for ever.
fn parse_seconds(text: &str) -> Result<i32> {
    let duration = humantime::parse_duration(text)
        .with_context(|| format!("`{text}` is not a duration such as 30s, 10m or 2h"))?;
    ensure!(duration.as_secs() > 0, "`{text}` is too short; fuzz for at least 1s");
    duration.as_secs().try_into().ok().with_context(|| format!("`{text}` is too long"))
}

fn fuzz(names: &[&str], session: Session) -> Result<()> {
    require_cargo_tool("fuzz")?;
    let only = if let [name] = names { name } else { "" };
    command(&format!("cargo fuzz build {BUILD_OPTIONS} {} {only}", session.build_options)).run()?;
    let mut problems = Vec::new();
    // One target to a core, so that each has its full time.
    for batch in names.chunks(thread::available_parallelism().map_or(1, usize::from)) {
        thread::scope(|scope| {
            let start = |name| scope.spawn(move || run_target(name, session));
            for run in batch.iter().copied().map(start).collect::<Vec<_>>() {
                let outcome = run.join().unwrap_or_else(|panic| resume_unwind(panic));
                problems.extend(outcome.err().map(|error| error.to_string()));
            }
        });
    }
    report(problems)
}

/// libFuzzer says a great deal, so its log is shown only when it has found something.
fn run_target(
    name: &str,
    Session { seconds, build_options, fuzzer_options }: Session,
) -> Result<()> {
    // libFuzzer reads every folder that it is given, and writes only to the first.
    let found = format!("{FOUND}/{name}");
    fs::create_dir_all(&found).with_context(|| format!("could not create {found}"))?;
    let output = command(&format!(
        "cargo fuzz run {BUILD_OPTIONS} {build_options} {name} {found} {SEEDS}/{name} --
         -max_total_time={seconds} -timeout=20
         -verbosity=0 -print_funcs=0 -print_final_stats=1 {fuzzer_options}"
    ))
    .output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        eprintln!("{name}: FAILED\n{log}");
        bail!("the fuzz target {name} failed; its input is in fuzz/artifacts/{name}");
    }
    let inputs = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"));
    eprintln!("{name}: nothing found in {seconds} s and {} inputs", inputs.unwrap_or("its").trim());
    Ok(())
}
