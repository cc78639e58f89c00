//! The host's side of the protocol.

use std::iter::{once, repeat_n};

use anyhow::{Result, ensure};
use icelet_base::{Progress, fail};
use icelet_hdl::board::protocol::{IDENTITY_BYTES, LONGEST_FRAME, command, status};

use super::Target;

/// What carries frames to a design and back.
pub trait Wire {
    /// Sends frames of `frame_bytes` each, and returns the bytes that came back: as many, unless some were lost.
    fn exchange(&mut self, bytes: &[u8], frame_bytes: usize) -> Result<Vec<u8>>;

    /// Lets time pass.
    fn rest(&mut self, seconds: f64) -> Result<()>;

    /// The seconds since some fixed moment.
    fn now(&self) -> f64;

    /// Drops whatever an earlier transfer left on the way.
    fn drain(&mut self) -> Result<()> {
        Ok(())
    }

    /// Whether replies take long enough that frames should go in bursts, without waiting for each.
    fn is_distant(&self) -> bool {
        false
    }
}

/// The fewest and most frames in a burst on a distant wire.
const BURST: (usize, usize) = (16, 128);
/// What a distant wire's drivers may add to any wait.
const DISTANT_SECONDS: f64 = 1.0;

/// A transfer went wrong in a way that starting again may mend.
#[derive(Debug)]
struct Broken(String);

impl std::fmt::Display for Broken {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Broken {}

macro_rules! broken_unless {
    ($holds:expr, $($message:tt)*) => { ensure!($holds, Broken(format!($($message)*))) };
}

mod numbered;

pub use numbered::Numbering;

/// A frame from the host.
#[derive(Clone, Copy)]
struct Request {
    command: u8,
    value: i64,
}

const POLL: Request = Request { command: 0, value: 0 };

/// A frame from the design.
#[derive(Clone, Copy)]
struct Reply {
    status: u8,
    value: i64,
}

impl Reply {
    fn has(self, flag: u8) -> bool {
        self.status & flag != 0
    }
}

/// Drives a board design through its link.
pub struct Host<'a, W> {
    /// What it talks through.
    pub wire: W,
    /// How often it has started again after a broken transfer.
    pub recoveries: usize,
    /// For this long after an answer, broken transfers are put down to a loss of power, and use up no retries.
    pub outage_seconds: f64,
    /// The numbers of a batteryless design's inputs.
    pub numbering: Numbering,
    target: Target<'a>,
    retries: usize,
    started: bool,
    /// The `TURN` and `CHECK` bits that the next status must have.
    expected: Option<u8>,
}

impl<'a, W: Wire> Host<'a, W> {
    /// A host that starts an input again up to `retries` times.
    pub fn new(target: Target<'a>, wire: W, retries: usize) -> Self {
        Self {
            wire,
            recoveries: 0,
            outage_seconds: 0.0,
            numbering: Numbering::default(),
            target,
            retries,
            started: false,
            expected: None,
        }
    }

    /// Checks the design's identity, resets its core and waits for its weights to load. [`run`](Self::run) does this
    /// when it has to.
    pub fn start(&mut self) -> Result<()> {
        self.run(&[], &()).map(drop)
    }

    /// The beats that answer each of `inputs`. After a broken transfer it resets the core, and goes on from the first
    /// input that has no whole answer yet.
    pub fn run(&mut self, inputs: &[Vec<i64>], progress: &dyn Progress) -> Result<Vec<Vec<i64>>> {
        if self.target.plan.fram.is_none() {
            return self.persist(inputs, Self::stream, progress);
        }
        let beats = self.target.core.input_channels;
        ensure!(inputs.iter().all(|input| input.len() % beats == 0), "an input ends in the middle of an example");
        let examples = Vec::from_iter(inputs.iter().flat_map(|input| input.chunks(beats)).map(Vec::from));
        self.numbering.unanswered = None;
        let mut answers = self.persist(&examples, Self::stream_numbered, progress)?.into_iter();
        Ok(inputs.iter().map(|input| answers.by_ref().take(input.len() / beats).flatten().collect()).collect())
    }

    /// Connects and calls `stream`, again and again until every input has its answer.
    fn persist(
        &mut self,
        inputs: &[Vec<i64>],
        stream: impl Fn(&mut Self, &[Vec<i64>], &mut Vec<Vec<i64>>, &dyn Progress) -> Result<()>,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<i64>>> {
        let (mut answers, mut failures, mut silent_since) = (Vec::new(), 0, self.wire.now());
        loop {
            let answered = answers.len();
            let connected = if std::mem::take(&mut self.started) { Ok(()) } else { self.connect() };
            let Err(error) = connected.and_then(|()| stream(self, inputs, &mut answers, progress)) else {
                self.started = true;
                return Ok(answers);
            };
            let Broken(cause) = error.downcast()?;
            if answers.len() > answered {
                (failures, silent_since) = (0, self.wire.now());
            }
            if self.wire.now() - silent_since >= self.outage_seconds {
                failures += 1;
                if failures > self.retries {
                    fail!("{cause}");
                }
                progress.note(&format!("starting again: {cause}"));
            }
            self.recoveries += 1;
        }
    }

    fn connect(&mut self) -> Result<()> {
        let plan = self.target.plan;
        self.numbering.waiting_after = None;
        self.wire.drain()?;
        self.probe(command::FILLER)?;
        self.wire.drain()?;
        let halves = [self.probe(command::RESET | command::LAST)?, self.probe(command::RESET)?];
        broken_unless!(
            halves.iter().all(|reply| reply[0] & status::SIGNATURE_MASK == status::SIGNATURE),
            "what answers over {} is no icelet design: check the port, the wiring and what was flashed",
            plan.link
        );
        let identity =
            halves.iter().flat_map(|reply| &reply[1..=IDENTITY_BYTES]).fold(0, |high, &low| high << 8 | u32::from(low));
        broken_unless!(
            identity == plan.protocol.identity,
            "the board holds another model: its identity is {identity:08x}, and this one's is {:08x}. \
             Build this model and flash it",
            plan.protocol.identity
        );

        self.expected = None;
        let replies = self.exchange(&[Request { command: command::RESET, value: 0 }, POLL])?;
        broken_unless!(!replies[1].has(status::RUNNING), "the core did not stop for a reset");
        let deadline = self.wire.now() + self.patience(1);
        while !self.exchange(&[POLL])?[0].has(status::RUNNING) {
            broken_unless!(self.wire.now() < deadline, "the design hangs: its core never leaves reset");
        }
        let loading = plan.weights.as_ref().filter(|weights| !weights.streamed);
        self.wire.rest(loading.map_or(0, |weights| weights.read_cycles(plan.clock)) as f64 / plan.clock.hz)
    }

    /// Sends a command and then fillers, enough to end a frame of any design.
    fn probe(&mut self, command: u8) -> Result<Vec<u8>> {
        let bytes: Vec<u8> = once(command).chain(repeat_n(command::FILLER, LONGEST_FRAME - 1)).collect();
        let reply = self.wire.exchange(&bytes, bytes.len())?;
        broken_unless!(
            reply.len() == bytes.len(),
            "{} over {}: check the port, the speed, and that the board is flashed with a design for this link",
            if reply.is_empty() { "nothing answers" } else { "bytes get lost" },
            self.target.plan.link
        );
        Ok(reply)
    }

    /// Sends the inputs that `answers` lacks, and adds each answer once a later frame has vouched for all of it.
    fn stream(&mut self, inputs: &[Vec<i64>], answers: &mut Vec<Vec<i64>>, progress: &dyn Progress) -> Result<()> {
        let Target { core, model, .. } = self.target;
        let steps = |input: &Vec<i64>| input.len() / core.input_channels;
        ensure!(inputs.iter().all(|input| model.output_beats(steps(input)) > 0), "an input is too short for an answer");
        let patience = self.patience(inputs.iter().map(steps).max().unwrap_or(1));
        let mut unsent = inputs[answers.len()..].iter().flat_map(|input| {
            let command = |at| command::WRITE | if at == input.len() { command::LAST } else { 0 };
            (1..).zip(input).map(move |(at, &value)| Request { command: command(at), value })
        });
        let (fewest, most) = if self.wire.is_distant() { BURST } else { (1, 1) };
        let (mut answer, mut unvouched) = (Vec::new(), None::<Reply>);
        let (mut burst, mut refused, mut deadline) = (fewest, false, self.wire.now() + patience);
        while answers.len() < inputs.len() {
            let mut requests = Vec::from_iter(refused.then_some(POLL));
            requests.extend(unsent.clone().chain(std::iter::repeat(POLL)).take(burst));
            let mut moved = 0;
            for (request, reply) in requests.iter().zip(self.exchange(&requests)?) {
                broken_unless!(reply.has(status::RUNNING), "the core was reset in the middle of an input");
                let writes = request.command & command::WRITE != 0;
                refused = writes && !reply.has(status::ROOM);
                if writes && !refused {
                    unsent.next();
                    moved += 1;
                }
                let Some(beat) = unvouched.replace(reply).filter(|earlier| earlier.has(status::VALID)) else {
                    continue;
                };
                let Some(input) = inputs.get(answers.len()) else { fail!("the design answers more than it was asked") };
                answer.push(beat.value);
                moved += 1;
                let length = model.output_beats(steps(input));
                if beat.has(status::LAST) != (answer.len() == length) {
                    let fault = if answer.len() == length { "does not end" } else { "ends" };
                    fail!("the answer to input {} {fault} at beat {} of {length}", answers.len(), answer.len());
                }
                if beat.has(status::LAST) {
                    answers.push(std::mem::take(&mut answer));
                    progress.advance(1);
                }
            }
            if moved > 0 {
                deadline = self.wire.now() + patience;
            }
            broken_unless!(
                self.wire.now() < deadline,
                "the design hangs: it takes and gives nothing more after {} beats of the answer to input {}",
                answer.len(),
                answers.len()
            );
            burst = (2 * moved).clamp(fewest, most);
        }
        Ok(())
    }

    /// Exchanges whole frames, and checks each status against the frame before it.
    fn exchange(&mut self, requests: &[Request]) -> Result<Vec<Reply>> {
        let protocol = self.target.plan.protocol;
        let (length, spare) = (protocol.frame_bytes(), 8 - protocol.value_bytes);
        let frame =
            |request: &Request| once(request.command).chain(request.value.to_be_bytes().into_iter().skip(spare));
        let sent: Vec<u8> = requests.iter().flat_map(frame).collect();
        let received = self.wire.exchange(&sent, length)?;
        broken_unless!(received.len() == sent.len(), "the link answered {} bytes with {}", sent.len(), received.len());

        let read = |(sent, received): (&[u8], &[u8])| {
            let (status, value) = (received[0], &received[1..]);
            let marks = status & (status::TURN | status::CHECK);
            broken_unless!(
                status & status::SIGNATURE_MASK == status::SIGNATURE && self.expected.is_none_or(|bits| bits == marks),
                "a frame was damaged on the link"
            );
            let folded = sent.iter().chain(value).fold(status & !status::CHECK, |all, byte| all ^ byte);
            self.expected = Some(!status & status::TURN | if folded.count_ones() % 2 == 1 { status::CHECK } else { 0 });
            let value = value[1..].iter().fold(i64::from(value[0] as i8), |high, &low| high << 8 | i64::from(low));
            Ok(Reply { status, value })
        };
        sent.chunks(length).zip(received.chunks(length)).map(read).collect()
    }

    /// The seconds after which a design that has done nothing has hung.
    fn patience(&self, steps: usize) -> f64 {
        let Target { plan, core, .. } = self.target;
        let slack = if self.wire.is_distant() { DISTANT_SECONDS } else { 0.0 };
        slack + plan.patience_cycles(core, steps) as f64 / plan.clock.slowest_hz()
    }
}
