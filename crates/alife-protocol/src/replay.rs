//! Recording a replay, which needs the feature `replay`.

#[cfg(feature = "replay")]
pub(crate) use recording::{page, start, stop};
#[cfg(not(feature = "replay"))]
pub(crate) use refusing::{page, start, stop};

#[cfg(feature = "replay")]
mod recording {
    use alife_replay::Recorder;
    use alife_runtime::{Runtime, Span};

    use crate::Error;

    pub(crate) fn start(
        runtime: &mut Runtime,
        title: &str,
        keep: Option<Span>,
    ) -> Result<(), Error> {
        let keep = keep.unwrap_or(Recorder::USUAL_LENGTH);
        if keep == Span::ZERO || keep == Span::MAX {
            return Err(Error::Invalid(format!("`keep` must be a length of time, not {keep}")));
        }
        runtime.add_watcher(Recorder::new(title, runtime, keep));
        Ok(())
    }

    pub(crate) fn stop(runtime: &mut Runtime) {
        runtime.remove_watcher::<Recorder>();
    }

    pub(crate) fn page(runtime: &Runtime) -> Result<String, Error> {
        let none =
            || Error::Invalid("no replay is being recorded; give `start_replay` first".into());
        let recorder = runtime.watcher::<Recorder>().ok_or_else(none)?;
        recorder.page(runtime).map_err(|cause| Error::Invalid(cause.to_string()))
    }
}

#[cfg(not(feature = "replay"))]
mod refusing {
    use alife_runtime::{Runtime, Span};

    use crate::Error;

    const CAUSE: &str = "replays need the feature `replay` of `alife-protocol`";

    pub(crate) fn start(_: &mut Runtime, _: &str, _: Option<Span>) -> Result<(), Error> {
        Err(Error::Invalid(CAUSE.into()))
    }

    pub(crate) fn stop(_: &mut Runtime) {}

    pub(crate) fn page(_: &Runtime) -> Result<String, Error> {
        Err(Error::Invalid(CAUSE.into()))
    }
}
