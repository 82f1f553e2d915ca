// Starts the page. `engine/` asks the solver, `state/` holds the game, `view/` draws it and `words/`
// says it.

import { asRefusal } from './engine/refusal.js';
import { getGame, hasStalled, resendStalled } from './engine/requests.js';
import { Address } from './state/address.js';
import { Explorer } from './state/explorer.js';
import { emptyRecord } from './state/record.js';
import { drawBoard } from './view/board.js';
import { byId } from './view/dom.js';
import { askAboutGrid, connectForms } from './view/forms.js';
import { connectHeader, drawHeader } from './view/header.js';
import { connectKeyboard } from './view/keyboard.js';
import { connectMoves, drawMoves } from './view/moves.js';
import { drawOrders } from './view/orders.js';
import { connectPicker, drawPicker } from './view/picker.js';
import { drawPlayed } from './view/played.js';
import { drawRemarks } from './view/remarks.js';
import { connectToolbar, drawToolbar } from './view/toolbar.js';
import { drawTrouble, forgetFormTroubles } from './view/trouble.js';
import { drawVerdict } from './view/verdict.js';

/** @import {Refusal} from './engine/refusal.js' */

/** The explorer and its address, once the engine has answered. @type {{explorer: Explorer, address: Address} | null} */
let page = null;

/** Why the engine did not answer at the start. @type {Refusal | null} */
let startRefusal = null;

function draw() {
  drawHeader();
  if (!page) return drawTrouble({ engine: startRefusal, link: null, isBusy: !startRefusal });
  const { explorer, address } = page;
  const { study, view } = explorer;
  address.write(explorer);
  drawTrouble({ engine: study.refusal, link: address.refusal, isBusy: study.isBusy || address.isOpening });
  drawToolbar(explorer);
  // The old position stays on the screen until the new one has come.
  if (!view) return;
  byId('main').hidden = false;
  drawVerdict(explorer, view);
  drawBoard(explorer, view);
  drawRemarks(explorer, view);
  drawMoves(explorer, view);
  drawOrders(explorer, view);
  drawPlayed(explorer, view);
  drawPicker(view);
}

/** @param {Explorer} explorer @param {Address} address */
async function openAddress(explorer, address) {
  forgetFormTroubles();
  const opening = address.open(explorer);
  draw();
  await opening;
  if (address.refusal) askAboutGrid(address.refusal, new URLSearchParams(location.search).get('grid'));
}

async function start() {
  startRefusal = null;
  draw();
  let address;
  try {
    address = new Address(await getGame({}));
  } catch (error) {
    startRefusal = asRefusal(error);
    return draw();
  }
  const onTurningPoint = () => {
    address.markTurningPoint();
    forgetFormTroubles();
  };
  const explorer = new Explorer(emptyRecord(address.homeRules), { onChange: draw, onTurningPoint });
  page = { explorer, address };
  connectToolbar(explorer, address, draw);
  connectForms(explorer, address);
  connectMoves(draw);
  connectPicker(explorer);
  connectKeyboard(explorer);
  addEventListener('popstate', () => openAddress(explorer, address));
  // The static site's worker solves in the background, and tells when it is done.
  addEventListener('solved', () => explorer.study.refresh());
  await openAddress(explorer, address);
}

function retry() {
  if (hasStalled()) return resendStalled();
  if (!page) return start();
  const { explorer, address } = page;
  return address.refusal ? openAddress(explorer, address) : explorer.show(explorer.record);
}

connectHeader(draw);
addEventListener('stalled', draw);
byId('retry').addEventListener('click', retry);
byId('dismiss').addEventListener('click', () => {
  if (page) page.address.refusal = null;
  draw();
});
await start();
