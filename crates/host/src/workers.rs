//! The threads on which scripts run. There is usually one, and it is woken once for many jobs. When a job keeps it
//! for long, another thread takes over the queue.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use parlor_core::{Rejection, RejectionKind};
use parlor_log::pace;
use parlor_room::{Job, JobResult};
use tokio::sync::oneshot;

const MOST_THREADS: usize = 32;
/// A script's own limit on its stack is well below this.
const STACK_BYTES: usize = 8 << 20;
/// Whoever has waited this long makes sure that some thread is free.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// A script is interrupted sooner, but not while it is inside a built-in function. Its thread is then left to it.
const LONGEST_JOB: Duration = Duration::from_secs(2);
const LONGEST_WAIT_FOR_A_THREAD: Duration = Duration::from_secs(5);
const IDLE_THREAD_LIFE: Duration = Duration::from_secs(30);
const RESULTS_AT_ONCE: usize = 8;

#[derive(Default)]
pub(crate) struct Workers {
    state: Mutex<State>,
    has_work: Condvar,
}

#[derive(Default)]
struct State {
    queue: VecDeque<Queued>,
    /// Results are handed over together, since each hand-over may have to wake the rooms' thread.
    done: Vec<(oneshot::Sender<JobResult>, JobResult)>,
    threads: usize,
    idle: usize,
    /// When a thread was last woken or started, or took a job. `None` when it then found the queue empty.
    last_progress: Option<Instant>,
}

struct Queued {
    job: Job,
    factor: u32,
    began: Arc<OnceLock<Instant>>,
    reply: oneshot::Sender<JobResult>,
}

impl Workers {
    /// `None` if the job takes too long, or panics. It may take `factor` times as long as usual.
    /// A job that `follows` another of its room goes first, while that room's interpreter is in the processor's caches.
    pub async fn run(
        self: &Arc<Self>,
        job: Job,
        factor: u32,
        follows: bool,
    ) -> Result<Option<JobResult>, Rejection> {
        let ((reply, mut result), began) = (oneshot::channel(), Arc::new(OnceLock::new()));
        let add = if follows { VecDeque::push_front } else { VecDeque::push_back };
        add(&mut self.state.lock().queue, Queued { job, factor, began: began.clone(), reply });
        // Under load, the other rooms first add their jobs.
        if pace::is_busy() {
            tokio::task::yield_now().await;
        }
        let mut waited = Duration::ZERO;
        loop {
            self.keep_going(!waited.is_zero());
            if let Ok(result) = tokio::time::timeout(CHECK_INTERVAL, &mut result).await {
                return Ok(result.ok());
            }
            waited += CHECK_INTERVAL;
            match began.get() {
                Some(began) if began.elapsed() > LONGEST_JOB * factor => return Ok(result.try_recv().ok()),
                None if waited > LONGEST_WAIT_FOR_A_THREAD => return Err(busy()),
                _ => {}
            }
        }
    }

    /// Wakes or starts a thread, unless one is working through the queue.
    fn keep_going(self: &Arc<Self>, is_overdue: bool) {
        let mut state = self.state.lock();
        if is_overdue {
            hand_over(&mut state);
        }
        if state.queue.is_empty() || state.last_progress.is_some_and(|it| it.elapsed() < CHECK_INTERVAL / 2) {
            return;
        }
        state.last_progress = Some(Instant::now());
        if state.idle > 0 {
            drop(state);
            self.has_work.notify_one();
        } else if state.threads < MOST_THREADS {
            let (workers, thread) = (self.clone(), std::thread::Builder::new().name("script".to_owned()));
            state.threads +=
                usize::from(thread.stack_size(STACK_BYTES).spawn(move || workers.work()).is_ok());
        }
    }

    fn work(&self) {
        let mut state = self.state.lock();
        loop {
            if let Some(Queued { job, factor, began, reply }) = state.queue.pop_front() {
                state.last_progress = Some(*began.get_or_init(Instant::now));
                let run = || (!reply.is_closed()).then(|| (job.run)(factor));
                let result = MutexGuard::unlocked(&mut state, || catch_unwind(AssertUnwindSafe(run)));
                state.done.extend(result.ok().flatten().map(|result| (reply, result)));
                if state.done.len() >= RESULTS_AT_ONCE || state.queue.is_empty() {
                    hand_over(&mut state);
                }
                continue;
            }
            state.last_progress = None;
            // Threads that took turns would each have cold caches.
            if state.idle > 0 {
                break;
            }
            state.idle += 1;
            let has_timed_out = self.has_work.wait_for(&mut state, IDLE_THREAD_LIFE).timed_out();
            state.idle -= 1;
            if has_timed_out && state.queue.is_empty() {
                break;
            }
        }
        state.threads -= 1;
    }
}

fn hand_over(state: &mut MutexGuard<'_, State>) {
    let done = std::mem::take(&mut state.done);
    MutexGuard::unlocked(state, || done.into_iter().for_each(|(reply, result)| drop(reply.send(result))));
}

fn busy() -> Rejection {
    let mut rejection =
        Rejection::conflict("unavailable", "The server is too busy to run this game's rules. Try again.");
    rejection.kind = RejectionKind::Unavailable;
    rejection
}
