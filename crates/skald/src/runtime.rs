//! The threads that requests run on.

use crate::Failure;

pub(crate) fn block_on(work: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    // One core is left for the threads that write the log and read it back.
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        runtime.worker_threads(cores.max(2) - 1);
    }
    let runtime = runtime.enable_all().build().map_err(Failure::failed)?;
    let done = runtime.block_on(work);
    // An import that outlasted the shutdown's grace is not waited for: it has stored nothing.
    runtime.shutdown_timeout(std::time::Duration::from_secs(1));
    done
}
