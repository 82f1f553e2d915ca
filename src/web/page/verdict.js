// The position and any trouble, in plain words.

import { ApiError } from './api.js';
import { byId, fill, setText, shape } from './dom.js';
import { sideAfter } from './line.js';
import { preferences, words } from './preferences.js';

/** @import {Analysis, Game, Side, Value} from './api.js' */
/** @import {Explorer, View} from './explorer.js' */

/** @param {Side} side */
export const nameOf = (side) => side.toUpperCase();

/** @param {Value} one @param {Value} other */
export const isSameValue = (one, other) => one.result === other.result && one.plies === other.plies;

/** The analysis, unless values are hidden. @param {View} view */
export const shownAnalysis = (view) => (preferences.showsValues ? view.analysis : undefined);

/** @param {(string | false | null | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(preferences.language === 'ja' ? '' : ' ');

/** @param {unknown} error */
export function explain(error, lead = words().badInput) {
  if (!(error instanceof ApiError)) throw error;
  if (error.status === 0) return words().offline;
  if (error.status === 503) return words().busy;
  if (error.status === 400) return sentences(lead, error.message);
  return sentences(error.status < 500 ? words().tooCostly : words().failed, error.message);
}

/** @param {Analysis} analysis */
const outlook = ({ winner, plies }) => (winner ? words().winsIn(nameOf(winner), plies) : words().drawn);

/** @param {Analysis} analysis */
function advice(analysis) {
  const best = analysis.moves.filter((move) => isSameValue(move, analysis)).map((move) => move.cell);
  if (best.length === analysis.moves.length) return words().allAlike[analysis.result];
  return { win: words().winBy, draw: words().drawBy, loss: words().delayBy }[analysis.result](best);
}

/** @typedef {{side: Side | null, headline: string, detail: string}} Verdict */

/** @param {Explorer} explorer @param {View} view @returns {Verdict} */
function verdictOf(explorer, view) {
  const { game } = view;
  const say = words();
  if (game.ended_by === 'line') {
    const side = sideAfter(game.turn);
    const personal = explorer.human && (side === explorer.human ? say.youWon : say.youLost);
    return { side, headline: say.hasWon(nameOf(side)), detail: sentences(personal, say.lineOn(game.winning_line)) };
  }
  if (game.ended_by) {
    const detail = game.ended_by === 'repetition' ? say.repeated(game.repetition) : say.noLine;
    return { side: null, headline: say.endings[game.ended_by], detail };
  }
  const turn = explorer.isComputersTurn ? say.thinking : game.turn === explorer.human && say.yourTurn;
  const analysis = shownAnalysis(view);
  if (analysis) {
    const detail = sentences(turn || say.turnOf(nameOf(game.turn)), !explorer.isComputersTurn && advice(analysis));
    return { side: analysis.winner, headline: outlook(analysis), detail };
  }
  const whyNot = explorer.problem ? say.noValues : say.analysing;
  const detail = sentences(turn, preferences.showsValues ? whyNot : say.valuesHidden);
  return { side: game.turn, headline: say.toMove(nameOf(game.turn)), detail };
}

/** @param {View} view */
function historyNote(view) {
  const { game, timeless } = view;
  const analysis = shownAnalysis(view);
  const repeats = game.repeating.length > 0 && words().repeatsNote(game.repeating);
  if (!analysis || !timeless || game.ended_by) return sentences(repeats);
  const without = !isSameValue(analysis, timeless) && words().withoutHistory(outlook(timeless));
  return sentences(repeats, words().historyNote(game.max_plies !== null), without);
}

/** @param {Game} game */
const rulesOf = ({ rules, max_plies: cap }) => words().rules(rules) + (cap === null ? '' : ` · ${words().cap(cap)}`);

/** @param {Explorer} explorer @param {View} view */
export function drawVerdict(explorer, view) {
  const { side, headline, detail } = verdictOf(explorer, view);
  byId('verdict-sign').className = `sign ${side ?? ''}`;
  fill(byId('verdict-sign'), [side ? shape(side) : '=']);
  setText('headline', headline);
  setText('detail', detail);
  setText('rules', rulesOf(view.game));
  document.title = `${headline} · Arrange Line`;
  const note = historyNote(view);
  setText('history-note', note && `↻ ${note}`);
  byId('history-note').hidden = !note;
}
