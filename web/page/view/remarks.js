// What is said under the board: how a text was read, what history changes, and the legend.

import { isExact, isSameValue } from '../engine/answers.js';
import { isGrid } from '../state/record.js';
import { sentences, sideName, words } from '../words/words.js';
import { showsAges } from './board.js';
import { setText } from './dom.js';
import { outlook, shownAnalysis } from './values.js';

/** @import {Explorer, View} from '../state/explorer.js' */

/** @param {View} view */
function historyNote(view) {
  const { game, timeless } = view;
  const analysis = shownAnalysis(view);
  const repeats = game.repeating.length > 0 && words().repeatsNote(game.repeating);
  if (!analysis || !timeless || game.ended_by || isGrid(view.record)) return sentences(repeats);
  const differs = isExact(analysis) && isExact(timeless) && !isSameValue(analysis, timeless);
  const without = differs && words().withoutHistory(outlook(timeless, game.turn));
  return sentences(repeats, words().historyNote(game.max_plies !== null), without);
}

/** @param {View} view */
function legend(view) {
  const moves = shownAnalysis(view)?.moves ?? [];
  return sentences(
    moves.length > 0 && words().valueLegend(sideName(view.game.turn)),
    !moves.every(isExact) && words().searchLegend,
    showsAges(view) && words().ageLegend,
  );
}

/** @param {Explorer} explorer @param {View} view */
export function drawRemarks({ notes }, view) {
  setText('reading', sentences(...notes.map((note) => words().problems.notes[note.code]?.(note))));
  const history = historyNote(view);
  setText('history-note', history && `↻ ${history}`);
  setText('legend', legend(view));
}
