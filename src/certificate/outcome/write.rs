//! Follows a winning or a holding strategy against every reply, and writes each step as a fact.

use std::collections::VecDeque;
use std::io::{BufWriter, Write};

use super::{CoreKey, Cover, MOST_BARRED, MOST_FACT_PLIES, MOST_FACTS};
use crate::certificate::{CertificateSize, EVER, Fact, Promise, Subject, Version, less};
use crate::control::{Control, check_cancelled};
use crate::game::{Cell, Position, Value};
use crate::platform::atomic_file::AtomicFile;
use crate::platform::regular_file;
use crate::problem::{Cause, Problem, Result};
use crate::units::{ByteSize, Count};

/// A draw by endless threats has few facts on any board, so even a huge one gets a try of this many.
const FACTS_OF_A_TRY: u64 = 100_000;
/// These take a second or so to write.
const FACTS_WORTH_A_NOTE: u64 = 2 * FACTS_OF_A_TRY;

/// Knows the moves that a certificate names. A table does, and so does a finished search.
pub(crate) trait Guide {
    /// A move that wins within `plies`, and within how many plies it does.
    fn winning_move(&mut self, position: &Position, plies: u32) -> Result<(Cell, u32)>;

    /// A move that does not lose within `plies`, or ever.
    fn holding_move(&mut self, position: &Position, plies: Option<u32>) -> Result<Cell>;

    /// What to do instead, if it may know a draw that is far too large to list.
    fn advice_on_huge_draws(&self) -> Option<&'static str>;
}

/// Writes the certificate of a subject whose value `guide` can back up, in at most `memory` bytes.
pub(crate) fn write(
    subject: &Subject,
    guide: &mut dyn Guide,
    output: AtomicFile,
    memory: u64,
    control: &dyn Control,
) -> Result<CertificateSize> {
    if subject.barred.len() > MOST_BARRED {
        let most = Count(MOST_BARRED as u64);
        return Err(Cause::CertificateTooLarge(format!(
            "the history bars more than a certificate's limit of {most} positions"
        ))
        .into());
    }
    let path = output.path().to_owned();
    let failed = &Problem::writing(&path);
    let mut text = BufWriter::new(output.file());
    let remark =
        "# That is a bound. A core is a position without the mark that is about to vanish.";
    let (heading, preamble) = (subject.heading(Version::Outcome), subject.preamble("CORE"));
    write!(text, "{heading}{remark}\n{preamble}").map_err(failed)?;

    control.begin("writing the certificate", 0);
    // While a draw is far from closing, nearly all its facts are unwritten.
    let most_unwritten =
        MOST_FACTS.min(memory / (Cover::BYTES_PER_FACT + 2 * size_of::<Fact>() as u64));
    let likely_facts = facts_of_a_quiet_draw(subject);
    let mut advice = guide.advice_on_huge_draws().filter(|_| likely_facts > FACTS_WORTH_A_NOTE);
    let mut builder =
        Builder { subject, guide, cover: Cover::new(subject), unwritten: VecDeque::new() };
    builder.support_value()?;
    let mut facts = 0;
    // The oldest comes first, so a hold is met when it owes the most plies, and needs one fact.
    while let Some(fact) = builder.unwritten.pop_front() {
        check_cancelled(control)?;
        control.advance(1);
        facts += 1;
        let queue_bytes = (builder.unwritten.capacity() * size_of::<Fact>()) as u64;
        let most_facts = MOST_FACTS.min(memory.saturating_sub(queue_bytes) / Cover::BYTES_PER_FACT);
        if facts + builder.unwritten.len() as u64 > most_facts {
            return Err(too_large(most_facts, memory));
        }
        let is_try_over = facts + builder.unwritten.len() as u64 > FACTS_OF_A_TRY;
        if let Some(advice) = advice.take_if(|_| is_try_over) {
            let [likely, most] = [likely_facts, most_unwritten].map(Count);
            if likely_facts > most_unwritten {
                return Err(Cause::CertificateTooLarge(format!(
                    "the certificate of this draw is likely to need more than the {most} facts \
                     that fit; {advice}"
                ))
                .into());
            }
            control.note(&format!(
                "The certificate of this draw is likely to need {likely} facts or more, so it \
                 will take a while."
            ));
        }
        writeln!(text, "{fact}").map_err(failed)?;
        let child = fact.position.after(&subject.rules, fact.cell);
        if !subject.is_drawn(&child) {
            builder.answer_each_move(fact.promise, child, less(fact.plies, 1))?;
        }
    }
    writeln!(text, "end").and_then(|()| text.flush()).map_err(failed)?;
    drop(text);
    output.commit()?;
    Ok(CertificateSize { facts, bytes: regular_file::size(&path)? })
}

/// An estimate, and mostly a low one. The opponent may put its marks anywhere. Once marks have
/// vanished, each order of its marks is met with about as many orders of the holder's as the board
/// has cells. Where none vanishes, the facts double with each empty cell.
fn facts_of_a_quiet_draw(subject: &Subject) -> u64 {
    let Subject { rules, position, value, cap, .. } = subject;
    if *value != Value::Draw {
        return 0;
    }
    let cells = rules.cells() - if rules.marks_have_ages() { 0 } else { position.len() };
    // The last two plies before the cap need no fact.
    let plies = rules.window().unwrap_or(cells).min((*cap as usize).saturating_sub(2));
    let orders =
        (0..plies).step_by(2).map(|taken| (cells - taken) as u64).fold(1, u64::saturating_mul);
    let facts = match rules.window() {
        None => orders.min(2_u64.saturating_pow(cells as u32)),
        Some(window) if *cap as usize > window + 2 => orders.saturating_mul(cells as u64),
        Some(_) => orders,
    };
    facts / if subject.is_folded() { rules.board.symmetries.len() as u64 } else { 1 }
}

fn too_large(most_facts: u64, memory: u64) -> Problem {
    let facts = Count(most_facts);
    Cause::CertificateTooLarge(match most_facts {
        MOST_FACTS => format!("the certificate would hold more than the limit of {facts} facts"),
        _ => format!(
            "the certificate would hold more than the {facts} facts that fit in {} of memory",
            ByteSize(memory)
        ),
    })
    .into()
}

struct Builder<'a> {
    subject: &'a Subject,
    guide: &'a mut dyn Guide,
    cover: Cover<'a>,
    /// Facts whose replies are still to be answered.
    unwritten: VecDeque<Fact>,
}

impl Builder<'_> {
    fn support_value(&mut self) -> Result<()> {
        let Subject { position, value, cap, .. } = *self.subject;
        match value {
            Value::Win(plies) => self.need(Promise::Win, &position, plies),
            Value::Loss(plies) => self.answer_each_move(Promise::Win, position, plies),
            Value::Draw => {
                self.need(Promise::Hold, &position, cap)?;
                self.answer_each_move(Promise::Hold, position, cap)
            }
        }
    }

    /// The side that is not to move keeps the promise, for `plies` from here, whatever is played.
    fn answer_each_move(&mut self, promise: Promise, position: Position, plies: u32) -> Result<()> {
        let subject = self.subject;
        let mut replies = subject.moves(position).filter(|(_, reply)| !subject.is_drawn(reply));
        replies.try_for_each(|(_, reply)| self.need(promise, &reply, less(plies, 1)))
    }

    fn need(&mut self, promise: Promise, position: &Position, plies: u32) -> Result<()> {
        let rules = &self.subject.rules;
        let goes_without_saying = promise == Promise::Hold && (plies < 2 || rules.is_lineless());
        if goes_without_saying || position.can_win_at_once(rules) {
            return Ok(());
        }
        let key = CoreKey::of(self.subject, promise, position);
        if self.cover.covers(key, position, plies) {
            return Ok(());
        }
        let (cell, plies) = match promise {
            Promise::Win => self.guide.winning_move(position, plies)?,
            Promise::Hold => {
                // A hold too long to write down is given for ever.
                let needed = Some(plies).filter(|&plies| plies <= MOST_FACT_PLIES);
                (self.guide.holding_move(position, needed)?, needed.unwrap_or(EVER))
            }
        };
        let fact = Fact { promise, position: position.core(rules), plies, cell };
        self.cover.add(key, &fact);
        self.unwritten.push_back(fact);
        Ok(())
    }
}
