// The position in plain words: who wins, whose turn it is, and what to play.

import { FOR_EVER, isSettled, otherSide, winnerOf } from '../engine/answers.js';
import { preferences } from '../state/preferences.js';
import { computersSide, isGrid } from '../state/record.js';
import { sentences, sideName, words } from '../words/words.js';
import { byId, fill, setText, shape } from './dom.js';
import { bestMoves, outlook, shownAnalysis, SIGNS } from './values.js';

/** @import {Analysis, Move, Order, Side, Value} from '../engine/answers.js' */
/** @import {Explorer, View} from '../state/explorer.js' */

/** @typedef {{sign: Side | 'draw' | 'unknown', headline: string, detail: string}} Verdict */

/** @param {Move[]} moves */
const cellsOf = (moves) => moves.map((move) => move.cell).sort((one, other) => one - other);

/** @param {Value} value @param {Side} turn @returns {Verdict['sign']} */
const signOf = (value, turn) => winnerOf(value, turn) ?? (value.result === 'draw' ? 'draw' : 'unknown');

/** It says "only", "soonest" or "longest" just where every move has its exact value. @param {Analysis} analysis */
function advice(analysis) {
  const say = words();
  const { result, moves } = analysis;
  const keeping = moves.filter((move) => move.result === result);
  if (analysis.lineless) return say.lineless;
  if (result === 'unknown') {
    const isLastHope = analysis.proven && moves.length > 1;
    return isLastHope ? say.allLoseBut(moves[0].cell) : say.notYetProved;
  }
  if (keeping.length === 0) return '';
  if (!isSettled(analysis))
    return result === 'loss' ? say.allAlike.loss : say.provenBy[result](cellsOf(keeping));
  const best = bestMoves(analysis);
  if (best.length === moves.length) return say.allAlike[result];
  if (result === 'loss') return say.delayBy(cellsOf(best));
  if (result === 'draw') return say.drawBy(cellsOf(best));
  return best.length === keeping.length ? say.onlyWinBy(cellsOf(best)) : say.soonestWinBy(cellsOf(best));
}

/** How long a win must take, or how long an unknown position is safe. @param {Analysis} analysis */
function lowerBound({ at_least: least, safe_for: safe, turn }) {
  if (least) return words().takesAtLeast(least);
  if (!safe) return '';
  return safe === FOR_EVER ? words().neverLoses(sideName(turn)) : words().holdsFor(sideName(turn), safe);
}

/** It depends on who really made the moves, and not on the side that is chosen now. @param {View} view @param {Side} winner */
function againstComputer({ record }, winner) {
  const computer = computersSide(record);
  const playedToTheEnd = record.computerPlies.some((ply) => ply >= record.ply - 1);
  if (!computer || !playedToTheEnd) return '';
  return computer === winner ? words().youLost : words().youWon;
}

/** @param {View} view @param {NonNullable<View['game']['ended_by']>} ending @returns {Verdict} */
function finishedVerdict(view, ending) {
  const { game } = view;
  const say = words();
  if (ending === 'line') {
    const winner = otherSide(game.turn);
    const detail = sentences(againstComputer(view, winner), say.lineOn(game.winning_line));
    return { sign: winner, headline: say.hasWon(sideName(winner)), detail };
  }
  const detail = ending === 'repetition' ? say.repeated(game.repetition) : say.noLine;
  return { sign: 'draw', headline: say.endings[ending], detail };
}

/** @param {Order[]} orders @param {Side} turn @returns {Verdict} */
function gridVerdict(orders, turn) {
  const say = words();
  const detail = sentences(say.turnOf(sideName(turn)), say.chooseOrder);
  const results = new Set(orders.map((order) => order.result));
  const isOpen = results.delete('unknown');
  if (results.size > 1) return { sign: 'unknown', headline: say.dependsOnAges, detail };
  if (isOpen) return { sign: 'unknown', headline: say.unsettled, detail };
  const winner = winnerOf(orders[0], turn);
  const headline = winner ? say.winsAtAnyAge(sideName(winner)) : say.drawnAtAnyAge;
  return { sign: winner ?? 'draw', headline, detail };
}

/** @param {Explorer} explorer @param {View} view */
function whoseTurn(explorer, view) {
  if (!explorer.isComputersTurn) {
    const isUsers = view.game.turn === explorer.opponent.userSide;
    return isUsers && sentences(words().yourTurn, view.followsGuess && words().computerGuessed);
  }
  if (explorer.isComputerWaiting) return words().waiting;
  return view.refusal && !view.isThinking ? words().couldNotMove : words().thinking;
}

/** @param {Explorer} explorer @param {View} view @returns {Verdict} */
function verdictOf(explorer, view) {
  const { game } = view;
  const say = words();
  if (game.ended_by) return finishedVerdict(view, game.ended_by);
  const analysis = shownAnalysis(view);
  if (analysis?.orders && isGrid(view.record)) return gridVerdict(analysis.orders, game.turn);
  const turn = whoseTurn(explorer, view);
  if (analysis) {
    const detail = sentences(
      turn || say.turnOf(sideName(game.turn)),
      !explorer.isComputersTurn && advice(analysis),
      lowerBound(analysis),
    );
    return { sign: signOf(analysis, game.turn), headline: outlook(analysis, game.turn), detail };
  }
  const whyNoValues = view.refusal ? say.noValues : say.analysing;
  const detail = sentences(turn, preferences.showsValues ? whyNoValues : say.valuesHidden);
  return { sign: game.turn, headline: say.toMove(sideName(game.turn)), detail };
}

/** @param {Explorer} explorer @param {View} view */
export function drawVerdict(explorer, view) {
  const { sign, headline, detail } = verdictOf(explorer, view);
  byId('verdict-sign').className = `sign ${sign}`;
  fill(byId('verdict-sign'), [sign === 'x' || sign === 'o' ? shape(sign) : SIGNS[sign]]);
  setText('headline', headline);
  setText('detail', detail);
  document.title = `${headline} · Arrange Line`;

  const isOpen = preferences.showsValues && view.isOpen && !view.isBusy;
  byId('searching').hidden = !(isOpen && view.isSearching);
  byId('search-on').hidden = !(isOpen && !view.isSearching);
  byId('resume').hidden = !explorer.isComputerWaiting;
  const hasHiddenReview = !preferences.showsValues && !explorer.wantsReview && view.record.ply > 0;
  byId('show-review').hidden = !(view.game.ended_by && hasHiddenReview);
}
