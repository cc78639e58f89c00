//! The host of a batteryless design, whose inputs are numbered. docs/batteryless.md describes the exchange.

use super::*;

/// What the host knows of the numbers, and what they have saved it from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbering {
    /// How often an input has been sent again, for want of an acknowledgement.
    pub resent: usize,
    /// How many answers have been dropped, as they were to an earlier input.
    pub dropped: usize,
    /// The number that the design holds, if it has answered that and now waits for an input.
    pub(super) waiting_after: Option<u8>,
    /// The number of the input that has been sent and not yet answered.
    pub(super) unanswered: Option<u8>,
}

impl<W: Wire> Host<'_, W> {
    /// Like [`stream`](Self::stream), for inputs of one example each.
    pub(super) fn stream_numbered(
        &mut self,
        examples: &[Vec<i64>],
        answers: &mut Vec<Vec<i64>>,
        progress: &dyn Progress,
    ) -> Result<()> {
        loop {
            let mut sent = None;
            if let Some(held) = self.numbering.waiting_after {
                let Some(example) = examples.get(answers.len()) else { return Ok(()) };
                self.numbering.resent += usize::from(self.numbering.unanswered.is_some());
                let number = *self.numbering.unanswered.get_or_insert(held.wrapping_add(1));
                self.write(command::WRITE, example)?;
                // The number commits the example, so a poll first vouches for the example's last frame.
                self.exchange_running(&[POLL])?;
                self.write(command::WRITE | command::LAST, &[number.into()])?;
                sent = Some(number);
            }
            let (number, answer) = self.read_answer()?;
            if sent.is_some_and(|sent| sent != number) {
                fail!(
                    "the FRAM does not keep what is written to it: check its wiring, and that /WP and /HOLD are high"
                );
            }
            self.numbering.waiting_after = Some(number);
            if self.numbering.unanswered.take_if(|unanswered| *unanswered == number).is_some() {
                answers.push(answer);
                progress.advance(1);
            } else {
                self.numbering.dropped += 1;
            }
        }
    }

    /// Sends each of `values` until it is taken.
    fn write(&mut self, command: u8, mut values: &[i64]) -> Result<()> {
        let patience = self.patience(1);
        let (burst, mut deadline) = (if self.wire.is_distant() { BURST.1 } else { 1 }, self.wire.now() + patience);
        while !values.is_empty() {
            let requests = Vec::from_iter(values.iter().take(burst).map(|&value| Request { command, value }));
            let taken = self.exchange_running(&requests)?.iter().take_while(|reply| reply.has(status::ROOM)).count();
            if taken < requests.len() {
                self.exchange_running(&[POLL])?;
            }
            if taken > 0 {
                (values, deadline) = (&values[taken..], self.wire.now() + patience);
            }
            broken_unless!(self.wire.now() < deadline, "the design hangs: it takes no more of an input");
        }
        Ok(())
    }

    /// A number and its answer, once a later frame has vouched for all of it.
    fn read_answer(&mut self) -> Result<(u8, Vec<i64>)> {
        let length = 1 + self.target.model.output_beats(1);
        let polls = vec![POLL; if self.wire.is_distant() { BURST.0 } else { 1 }];
        let patience = self.patience(1);
        let (mut beats, mut vouched, mut deadline) = (Vec::new(), false, self.wire.now() + patience);
        while !vouched {
            for reply in self.exchange_running(&polls)? {
                vouched = beats.len() >= length;
                if reply.has(status::VALID) {
                    beats.push(reply);
                    deadline = self.wire.now() + patience;
                }
            }
            broken_unless!(self.wire.now() < deadline, "the design hangs after {} beats of an answer", beats.len());
        }
        let whole = beats.len() == length && beats.iter().position(|beat| beat.has(status::LAST)) == Some(length - 1);
        broken_unless!(whole, "an answer does not end at beat {length}");
        Ok((beats[0].value as u8, beats[1..].iter().map(|beat| beat.value).collect()))
    }

    fn exchange_running(&mut self, requests: &[Request]) -> Result<Vec<Reply>> {
        let replies = self.exchange(requests)?;
        broken_unless!(replies.iter().all(|reply| reply.has(status::RUNNING)), "the design has restarted");
        Ok(replies)
    }
}
