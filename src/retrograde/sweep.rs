//! The one read of the finished rows, which takes the census and values the longest stored openings.

use fearless_simd::{Select, Simd, SimdMask};

use super::Retrograde;
use super::decision::with;
use super::pairs::Pairs;
use super::shelf::{Shelf, Source};
use super::tally::Tally;
use crate::error::Result;
use crate::game::{Rules, Value, bit, bits, low_bits};
use crate::parallel::run_tasks;
use crate::table::lanes::{RowVectors, Vector, VectorJob};
use crate::table::{Census, Code, Contents, Index, Layout, Rows};

pub(super) fn run(job: &Retrograde, index: &Index, contents: &mut Contents) -> Result<Census> {
    let Contents { flat, planes: Some(planes) } = contents else { return Ok(Census::default()) };
    let layout = planes.layout;
    let slots_per_class = layout.slots() as usize / index.classes();
    let classes: Vec<_> =
        (0..index.classes()).map(|n| planes.rows().skip(n * slots_per_class)).collect();

    // An opening as long as a sheet's name has the number of that sheet.
    let openings = &mut flat[index.opening_start(index.row_len - 1) as usize..];
    let step = layout.shelves_per_task();
    let tasks: Vec<_> =
        (0..).step_by(step).zip(openings.chunks_mut(step * (layout.lanes + 2))).collect();
    job.control.begin("taking the census", tasks.len() as u64);
    let parts =
        run_tasks(tasks, job.is_worth_threads(), job.control, |(first_shelf, openings)| {
            let sweep =
                Sweep { rules: job.rules, index, layout, classes: &classes, first_shelf, openings };
            Ok(job.kernel.run(layout, sweep))
        })?;
    Ok(parts.into_iter().fold(Census::default(), Census::merged))
}

struct Sweep<'a> {
    rules: &'a Rules,
    index: &'a Index,
    layout: Layout,
    classes: &'a [Rows<'a>],
    first_shelf: u64,
    openings: &'a mut [u8],
}

/// Above every score: the opening's next move makes a line.
const WINS_AT_ONCE: i16 = 128;

impl VectorJob for Sweep<'_> {
    type Output = Census;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>>(self, simd: S) -> Census {
        let Self { rules, index, layout, classes, .. } = self;
        let (mut tally, mut pairs) = (Tally::new(rules, index, layout), Pairs::new());
        let (mut sources, mut parent_lanes) = (Vec::<Source>::new(), [0; 64]);
        for (number, openings) in
            (self.first_shelf..).zip(self.openings.chunks_mut(layout.lanes + 2))
        {
            let mut shelf = Shelf::new(index, rules.board.all, number);
            sources.clear();
            for y in bits(shelf.free) {
                sources.push(shelf.source(index, layout, classes, y));
            }
            let ((newest_side, other_side), weight) = (shelf.sides(), index.weight(shelf.name()));
            // For each opening, the score two plies on under best play.
            let mut two_plies_on = [i16::MIN; 64];
            for (nth, source) in sources.iter().enumerate() {
                if let Some(next) = sources.get(nth + 2) {
                    next.prefetch(layout);
                }
                let lane_of = |cell| source.lane_of(index, cell);
                pairs.find(&rules.board, other_side | bit(source.y), source.free, lane_of);
                // Column w is lane w in the rows after w, and lane w - 1 in the rows before it.
                let (mut after, mut before) = (V::splat(simd, i8::MAX), V::splat(simd, i8::MAX));
                for z in 0..=layout.lanes as u8 {
                    let row = RowVectors::<V>::load(
                        simd,
                        layout,
                        source.rows,
                        usize::from(z) * layout.lanes,
                    );
                    let is_after = V::Mask::from_bitmask(simd, low_bits(usize::from(z) + 1) >> 1);
                    after = is_after.select(after.min(row.best), after);
                    before = is_after.select(before, before.min(row.best));
                    if !pairs.has_line {
                        tally.add_row(&row, z, &pairs, weight, (&shelf, source));
                    }
                }
                source.find_parent_lanes(index, &mut parent_lanes);
                for w in 0..=layout.lanes {
                    let after = if w < layout.lanes { after[w] } else { i8::MAX };
                    let worst = after.min(if w > 0 { before[w - 1] } else { i8::MAX });
                    let score = if pairs.has_line { WINS_AT_ONCE } else { worst.into() };
                    let best =
                        &mut two_plies_on[usize::from(with(parent_lanes[w], source.y_lane) % 64)];
                    *best = score.max(*best);
                }
            }
            let lines = rules.board.completions(newest_side);
            for ((opening, score), cell) in
                openings.iter_mut().zip(two_plies_on).zip(bits(shelf.free))
            {
                let value = match score {
                    _ if lines & bit(cell) != 0 => Value::Loss(0),
                    WINS_AT_ONCE => Value::Win(1),
                    _ => layout.code(score as i8).value().before().before(),
                };
                *opening = Code::of(value).0;
            }
        }
        tally.into_census()
    }
}
