//! Ordinary tic-tac-toe. Marks only accumulate, so each pass values one layer from the next.

use super::{AfterPass, Retrograde};
use crate::error::Result;
use crate::game::{Value, bit, bits};
use crate::parallel::{ranges, run_tasks};
use crate::table::{Census, Code, Contents, Layers};

const BOARDS_PER_TASK: usize = 1 << 15;

/// The table of pattern ranks. Saturates.
pub(super) fn working_bytes(layers: &Layers) -> u64 {
    2u64.saturating_pow(layers.cells as u32 + 2)
}

pub(super) fn solve(
    job: &Retrograde,
    layers: &Layers,
    contents: &mut Contents,
    passes_done: u32,
    after_pass: &mut AfterPass,
) -> Result<Census> {
    let mut seen_of_size = [0; 65];
    let next_rank = |pattern: u64| {
        let seen = &mut seen_of_size[pattern.count_ones() as usize];
        std::mem::replace(seen, *seen + 1)
    };
    let pattern_ranks: Vec<u32> = (0..1 << layers.cells).map(next_rank).collect();
    for (pass, marks) in (0..).zip((0..=layers.cells).rev()).skip(passes_done as usize) {
        let layer = layers.layer(marks);
        let (earlier, children) = contents.flat.split_at_mut(layer.end as usize);
        let chunks = earlier[layer.start as usize..].chunks_mut(BOARDS_PER_TASK);
        let tasks: Vec<_> = layer.step_by(BOARDS_PER_TASK).zip(chunks).collect();
        job.control.begin(&format!("boards of {marks} marks"), tasks.len() as u64);
        run_tasks(tasks, true, job.control, |(first, codes)| {
            fill(job, layers, &pattern_ranks, children, first, codes);
            Ok(())
        })?;
        after_pass(contents, pass + 1)?;
    }
    take_census(job, layers, &contents.flat)
}

fn fill(
    job: &Retrograde,
    layers: &Layers,
    pattern_ranks: &[u32],
    children: &[u8],
    first: u64,
    codes: &mut [u8],
) {
    let board = &job.rules.board;
    // For each move: where its set of taken cells starts, and the new mark's bit in the pattern.
    let (mut moves, mut moves_for) = (Vec::new(), None);
    for (marks, code) in layers.boards(first..first + codes.len() as u64).zip(codes) {
        let taken = marks.mover | marks.waiter;
        let count = taken.count_ones();
        if moves_for.replace(taken) != Some(taken) {
            moves.clear();
            moves.extend(bits(board.all & !taken).map(|cell| {
                let start =
                    layers.set_rank(taken | bit(cell)) * layers.patterns(count as usize + 1);
                (start as usize, 1u64 << (taken & (bit(cell) - 1)).count_ones())
            }));
        }
        let movers = !marks.pattern & ((1 << count) - 1);
        let values = moves.iter().map(|&(start, new_mark)| {
            let pattern = movers + (movers & new_mark.wrapping_neg()) + new_mark;
            Code(children[start + pattern_ranks[pattern as usize] as usize]).value().before()
        });
        let is_lost = board.has_line(marks.waiter);
        *code =
            Code::of(if is_lost { Value::Loss(0) } else { values.max().unwrap_or(Value::Draw) }).0;
    }
}

/// Counts the boards without a line.
fn take_census(job: &Retrograde, layers: &Layers, flat: &[u8]) -> Result<Census> {
    let tasks = ranges(layers.total(), BOARDS_PER_TASK as u64);
    job.control.begin("taking the census", tasks.len() as u64);
    let parts = run_tasks(tasks, true, job.control, |places| {
        let mut census = Census::default();
        for (place, marks) in places.clone().zip(layers.boards(places)) {
            let value = Code(flat[place as usize]).value();
            if value != Value::Loss(0)
                && !job.rules.board.has_line(marks.mover)
                && census.add(value, 1)
            {
                census.example = job.shape.flat_positions(job.rules, place..place + 1).next();
            }
        }
        Ok(census)
    })?;
    Ok(parts.into_iter().fold(Census::default(), Census::merged))
}
