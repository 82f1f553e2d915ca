// Starts the page, and keeps the screen and the URL in step with the explorer.

import { ApiError, queryString } from './api.js';
import { drawBoard } from './board.js';
import { byId, setText } from './dom.js';
import { Explorer } from './explorer.js';
import { connectKeyboard } from './keyboard.js';
import { parametersOf, pick } from './line.js';
import { connectForms, drawForms } from './load.js';
import { drawPanels } from './panels.js';
import { applyPreferences, words } from './preferences.js';
import { connectToolbar, drawToolbar } from './toolbar.js';
import { drawVerdict, explain } from './verdict.js';

const explorer = new Explorer(draw);

/** Why the link could not be opened. Until a move is made, the URL stays as it is, to be mended. @type {unknown} */
let linkProblem = null;

function draw() {
  const { view, problem, line } = explorer;
  if (line.moves.length > 0 || line.start.turn) linkProblem = null;
  const trouble = problem ? explain(problem) : linkProblem ? explain(linkProblem, words().badLink) : '';
  setText('problem-text', trouble);
  byId('problem').hidden = !trouble;
  byId('retry').hidden = !problem && linkProblem instanceof ApiError && linkProblem.status === 400;
  byId('main').ariaBusy = String(explorer.isBusy);
  drawToolbar(explorer);
  // The old position stays on the screen until the new one has come.
  if (view?.line !== line) return;
  byId('main').hidden = false;
  drawVerdict(explorer, view);
  drawBoard(explorer, view);
  drawPanels(explorer, view);
  drawForms(view);
  if (!linkProblem) writeUrl();
}

function writeUrl() {
  const { line, human, level } = explorer;
  const query = queryString({
    ...parametersOf(line, line.moves.length),
    ...(line.ply < line.moves.length && { ply: String(line.ply) }),
    ...(human && { as: human, level }),
  });
  const search = query && `?${query}`;
  if (search !== location.search) history.replaceState(null, '', location.pathname + search);
}

async function openUrl() {
  const query = new URLSearchParams(location.search);
  const { as, level, ply } = pick(query, ['as', 'level', 'ply']);
  if (as === 'x' || as === 'o') explorer.human = as;
  if (['easy', 'good'].includes(level)) explorer.level = level;
  const position = pick(query, ['moves', 'x', 'o', 'grid', 'turn', 'first']);
  linkProblem = null;
  try {
    await explorer.load(position, pick(query, ['repetition', 'max_plies']), /^\d+$/.test(ply) ? Number(ply) : Infinity);
  } catch (error) {
    linkProblem = error;
    explorer.human = null;
    explorer.show(explorer.line);
  }
}

applyPreferences();
connectToolbar(explorer, draw);
connectForms(explorer, draw);
connectKeyboard(explorer);
byId('retry').addEventListener('click', () => (linkProblem ? openUrl() : explorer.show(explorer.line)));
await openUrl();
