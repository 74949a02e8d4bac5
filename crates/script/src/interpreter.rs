//! One QuickJS runtime with one script in it, and the limits on that script.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use parlor_core::{Random, Timestamp};
use rquickjs::context::intrinsic::{
    Date, Eval, Json, MapSet, Promise, Proxy, RegExp, RegExpCompiler, TypedArrays,
};
use rquickjs::{Coerced, Context, Ctx, Function, Object, Runtime, Value};
use serde::{Deserialize, Serialize};

use crate::data::Data;
use crate::fault::{Fault, TOO_LONG};
use crate::from_js::Reader;

const MOST_MEMORY_BYTES: usize = 32 << 20;
/// It must fit in the smallest stack that a script runs on, which is 2 MB.
const MOST_STACK_BYTES: usize = 1 << 20;
/// QuickJS interrupts a script after every 10,000 jumps or calls.
const MOST_INTERRUPTS: u32 = 2000;
const LONGEST_CALL: Duration = Duration::from_secs(1);
const MOST_LINES_LOGGED: u32 = 20;
/// The global under which the driver is kept.
const DRIVER: &str = "parlor driver";

/// There is no clock, and nothing that depends on the garbage collector.
type BuiltIns = (Date, Eval, RegExpCompiler, RegExp, Json, Proxy, MapSet, TypedArrays, Promise);

#[derive(Serialize, Deserialize)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// For a bundle, the author's own file and line for each of its lines. A library's line has none.
    pub lines: Option<Vec<Option<String>>>,
}

pub(crate) struct Interpreter {
    context: Context,
    surroundings: Arc<Mutex<Surroundings>>,
    source: Arc<Source>,
}

/// What one call of a script may use.
pub(crate) struct Allowance {
    pub now: Timestamp,
    pub random: Random,
    /// How many times as long as usual it may run.
    pub time_factor: u32,
    /// Whether `console.log` writes to the log.
    pub logs: bool,
}

struct Surroundings {
    allowance: Allowance,
    deadline: Instant,
    interrupts_left: u32,
    lines_left: u32,
}

impl Interpreter {
    /// The module's own code runs at time 0 with a fixed seed, so that every interpreter begins alike.
    pub fn new(source: Arc<Source>, time_factor: u32) -> Result<Self, Fault> {
        let no_memory = |error: rquickjs::Error| Fault::new("could not be started", error.to_string());
        let allowance =
            Allowance { now: Timestamp(0), random: Random::from_number(0), time_factor, logs: false };
        let surroundings = Arc::new(Mutex::new(Surroundings::new(allowance)));
        let runtime = Runtime::new().map_err(no_memory)?;
        runtime.set_memory_limit(MOST_MEMORY_BYTES);
        runtime.set_max_stack_size(MOST_STACK_BYTES);
        let watched = surroundings.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || watched.lock().is_out_of_time())));
        let interpreter =
            Self { context: Context::custom::<BuiltIns>(&runtime).map_err(no_memory)?, surroundings, source };
        interpreter
            .context
            .with(|context| interpreter.load(&context).map_err(|error| interpreter.fault(&context, error)))?;
        Ok(interpreter)
    }

    /// Calls a function of the driver. It returns a list, each item of which has a name and a limit on its size.
    pub fn call<const N: usize>(
        &self,
        function: &str,
        request: Vec<u8>,
        allowance: Allowance,
        parts: [(&str, usize); N],
    ) -> Result<[Data; N], Fault> {
        *self.surroundings.lock() = Surroundings::new(allowance);
        self.context
            .with(|context| {
                let call = || {
                    let answer: Object<'_> =
                        driver(&context, function)?.call((context.json_parse(request)?,))?;
                    let (mut reader, mut read) =
                        (Reader::new(&context)?, std::array::from_fn(|_| Data::Null));
                    for (index, (name, most_bytes)) in parts.into_iter().enumerate() {
                        match reader.read(&answer.get(index as u32)?, most_bytes) {
                            Ok(data) => read[index] = data,
                            Err(error) => return error.into_fault(name, most_bytes).map(Err),
                        }
                    }
                    Ok(Ok(read))
                };
                call().unwrap_or_else(|error| Err(self.fault(&context, error)))
            })
            .map_err(|fault| self.placed(fault))
    }

    /// Where the fault has no line of its own, it gets that of the author's function that ran last.
    pub fn placed(&self, fault: Fault) -> Fault {
        self.surroundings.lock().renew();
        let last =
            |context: Ctx<'_>| self.place(&driver(&context, "where").ok()?.call::<_, String>(()).ok()?);
        Fault { place: fault.place.clone().or_else(|| self.context.with(last)), ..fault }
    }

    fn load(&self, context: &Ctx<'_>) -> rquickjs::Result<()> {
        let host = self.host(context)?;
        let prepare: Function<'_> = evaluate(context, "parlor:globals", include_str!("globals.js"))?.get()?;
        prepare.call::<_, ()>((host.clone(),))?;
        let drive: Function<'_> = evaluate(context, "parlor:driver", include_str!("driver.js"))?.get()?;
        let game = evaluate(context, &self.source.name, &self.source.text)?;
        context.globals().prop(DRIVER, drive.call::<_, Object<'_>>((game, host))?)
    }

    fn host<'js>(&self, context: &Ctx<'js>) -> rquickjs::Result<Object<'js>> {
        let (host, shared) = (Object::new(context.clone())?, || self.surroundings.clone());
        let (for_now, for_below, for_fraction, for_log) = (shared(), shared(), shared(), shared());
        host.set("now", Function::new(context.clone(), move || for_now.lock().allowance.now.0 as f64)?)?;
        let below = move |bound: f64| for_below.lock().allowance.random.below(bound as u32);
        host.set("below", Function::new(context.clone(), below)?)?;
        host.set(
            "fraction",
            Function::new(context.clone(), move || for_fraction.lock().allowance.random.fraction())?,
        )?;
        host.set(
            "log",
            Function::new(context.clone(), move |line: Coerced<String>| for_log.lock().log(&line))?,
        )?;
        Ok(host)
    }

    fn fault(&self, context: &Ctx<'_>, error: rquickjs::Error) -> Fault {
        let was_out_of_time = self.surroundings.lock().interrupts_left == 0;
        if !error.is_exception() {
            return Fault::new("could not be run", error.to_string());
        }
        let thrown = context.catch();
        let stack = thrown.as_exception().and_then(rquickjs::Exception::stack);
        let text =
            if was_out_of_time { None } else { thrown.get::<Coerced<String>>().ok().map(|text| text.0) };
        let (what, detail) = match text.unwrap_or_default() {
            _ if was_out_of_time => (TOO_LONG, String::new()),
            text if thrown.is_null() || text.ends_with("out of memory") => {
                ("took too much memory", String::new())
            }
            text if text.ends_with("call stack size exceeded") => ("recursed too deeply", String::new()),
            text => ("threw an error", text),
        };
        Fault { what, detail, place: stack.and_then(|stack| self.place(&stack)) }
    }

    /// The first of the author's own lines in a stack trace.
    fn place(&self, stack: &str) -> Option<String> {
        let Source { name, lines, .. } = &*self.source;
        stack.split(&format!("{name}:")).skip(1).find_map(|rest| {
            let line: usize = rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()?;
            lines
                .as_ref()
                .map_or(Some(format!("{name}:{line}")), |lines| lines.get(line.checked_sub(1)?)?.clone())
        })
    }
}

impl Surroundings {
    fn new(allowance: Allowance) -> Self {
        let deadline = Instant::now() + LONGEST_CALL * allowance.time_factor;
        let interrupts_left = MOST_INTERRUPTS * allowance.time_factor;
        Self { allowance, deadline, interrupts_left, lines_left: MOST_LINES_LOGGED }
    }

    fn renew(&mut self) {
        (self.deadline, self.interrupts_left) = (Instant::now() + LONGEST_CALL, MOST_INTERRUPTS);
    }

    fn is_out_of_time(&mut self) -> bool {
        self.interrupts_left =
            if Instant::now() > self.deadline { 0 } else { self.interrupts_left.saturating_sub(1) };
        self.interrupts_left == 0
    }

    fn log(&mut self, line: &str) {
        if self.allowance.logs && self.lines_left > 0 {
            self.lines_left -= 1;
            tracing::info!(target: "console", "{:.2000}", line.replace(char::is_control, " "));
        }
    }
}

fn driver<'js>(context: &Ctx<'js>, function: &str) -> rquickjs::Result<Function<'js>> {
    context.globals().get::<_, Object<'js>>(DRIVER)?.get(function)
}

/// Gives the module's default export.
fn evaluate<'js>(context: &Ctx<'js>, name: &str, text: &str) -> rquickjs::Result<Value<'js>> {
    let (module, done) = rquickjs::Module::declare(context.clone(), name, text)?.eval()?;
    done.finish::<()>()?;
    module.get("default")
}
