// Everything that the page says, in Japanese.

import * as problems from './japanese-problems.js';

/** @import {english} from './english.js' */

/** @param {number[]} cells */
const anyOf = (cells) => cells.join('・');

const results = { win: '勝ち', loss: '負け', draw: '引分', unknown: '不明' };

/** @type {Record<string, string>} */
const vanishRules = {
  'after-place': '置いた後に最古の印が消える',
  'before-place': '置く前に最古の印が消える',
  'after-check': '勝敗判定の後に最古の印が消える',
};

/** @type {typeof english} */
export const japanese = {
  sentenceGap: '',
  levelName: (level) => `レベル${level}`,

  labels: {
    explorer: '解析盤',
    otherLanguage: 'English',
    theme: '明暗を切り替える',
    retry: '再試行',
    dismiss: '閉じる',
    working: '処理中',
    board: '盤面',
    toStart: '最初へ',
    undo: '戻る',
    redo: '進む',
    toEnd: '最後へ',
    newGame: '新規対局',
    values: '評価',
    restore: '消した手順を元に戻す',
    resume: '打たせる',
    showReview: '振り返る',
    searching: '探索中…',
    searchOn: 'さらに探索',
    mode: '対戦相手',
    explore: '検討',
    playX: 'Xで対局',
    playO: 'Oで対局',
    level: 'コンピュータの強さ',
    easy: 'やさしい',
    good: 'つよい',
    perfect: 'レベル10（最強）',
    playBest: '最善手を打つ',
    mainLine: '最善手順',
    game: '棋譜',
    copyMoves: '棋譜をコピー',
    copyLink: 'リンクをコピー',
    orders: '印の順序',
    paste: '棋譜・盤面・リンクを貼り付ける',
    load: '読み込む',
    setUp: '局面を指定する',
    showPosition: '局面を表示',
    marksX: 'Xの印（古い順）',
    marksO: 'Oの印（古い順）',
    grid: 'または盤面（順序なし）',
    turn: '手番',
    byCount: '印の数で判断',
    rules: 'ルール',
    changeRules: 'ルールを変える',
    columns: '列',
    rows: '行',
    line: '並べる数',
    limit: '印の上限',
    eachSide: '各自',
    wholeBoard: '盤全体',
    noLimit: 'なし',
    marks: '残す印の数',
    vanish: '最古の印が消えるとき',
    afterPlace: '置いた後',
    beforePlace: '置く前',
    afterCheck: '勝敗判定の後',
    cap: '手数の上限',
    applyRules: 'このルールで新規対局',
    startAnyway: 'このまま始める',
    repetition: '千日手',
    keysArrows: '戻る・進む（盤上ではマスを選ぶ）',
    keysPlay: '打つ',
  },

  // The rules.
  rules({ board, line, keep, keep_total: total, vanish }) {
    const limit = total ? `印は全体で${total}個まで` : `印は${keep}個まで`;
    const vanishing = keep === 'all' ? '印は消えない' : `${limit} · ${vanishRules[vanish]}`;
    return `${board.replace('x', '×')} · ${line}目並べ · ${vanishing}`;
  },
  about({ line, keep, keep_total: total }) {
    const goal = `XとOが交互に打ち、縦・横・斜めに${line}つ並べると勝ちです。`;
    if (keep === 'all') return `○×ゲームです。${goal}`;
    const limit = total
      ? `盤に残せる印は全体で${total}個までで、超えるとどちらの印でも最も古いものが消えます。`
      : `残せる印は各自${keep}個までで、超えると自分の最も古い印が消えます。`;
    return `印が消える○×ゲームです。${goal}${limit}`;
  },
  cap: (count) => `${count}手で引き分け`,
  occurrence: (nth) => (nth === 'never' ? 'なし' : `同一局面${nth}回で成立`),

  // Values.
  results,
  value({ result, plies, at_most: bound }) {
    if (result === 'draw') return '引き分け';
    if (plies !== null) return `${plies}手で${results[result]}`;
    return bound ? `${bound}手以内に${results[result]}` : results[result];
  },
  wins(side, { plies, at_most: bound }) {
    if (plies !== null) return `あと${plies}手で${side}の勝ち`;
    return bound ? `${bound}手以内に${side}の勝ち` : `${side}の必勝`;
  },
  atLeast: (count) => `${count}手以上`,
  safeFor: (count) => `${count}手までは負けない`,
  cannotLose: '負けはない',
  estimate: (figure) => `推定 ${figure}`,
  takesAtLeast: (count) => `少なくとも${count}手かかります。`,
  holdsFor: (side, count) => `${side}は${count}手以内には負けません。`,
  neverLoses: (side) => `${side}に負けはありません。`,
  lineless: 'このルールでは、どちらも並べることができません。',
  drawn: '最善を尽くせば引き分け',
  unsettled: '結論はまだ出ていません',
  valuesHidden: '評価は非表示です。',
  analysing: '解析中…',
  noValues: 'この局面の評価はありません。',

  // The end of a game.
  hasWon: (side) => `${side}の勝ち`,
  endings: {
    repetition: '千日手で引き分け',
    'max-plies': '手数の上限で引き分け',
    'full-board': '盤が埋まって引き分け',
  },
  lineOn: (cells) => `${cells.join('・')}が並びました。`,
  repeated: (count) => `印の順序まで同じ局面が${count}回現れました。`,
  noLine: 'どちらも並べられませんでした。',
  youWon: 'あなたの勝ちです。',
  youLost: 'コンピュータの勝ちです。',

  // Whose turn it is.
  toMove: (side) => `${side}の手番`,
  turnOf: (side) => `${side}の手番です。`,
  yourTurn: 'あなたの番です。',
  computerGuessed: '時間内に証明できなかったため、コンピュータは推測で打ちました。',
  thinking: 'コンピュータが考えています…',
  waiting: '棋譜を見返している間、コンピュータは待っています。',
  couldNotMove: 'コンピュータは打てませんでした。',

  // What to play.
  onlyWinBy: (cells) => `勝てる手はマス${anyOf(cells)}だけです。`,
  soonestWinBy: (cells) => `マス${anyOf(cells)}なら最短で勝てます。遠回りで勝てる手もあります。`,
  drawBy: (cells) => `引き分けにできる手はマス${anyOf(cells)}だけです。`,
  delayBy: (cells) => `どの手も負けで、最も粘れるのはマス${anyOf(cells)}です。`,
  allAlike: { win: 'どの手でも勝ちです。', draw: 'どの手でも引き分けです。', loss: 'どの手でも負けです。' },
  provenBy: {
    win: (cells) => `マス${anyOf(cells)}で勝てることが証明できました。`,
    draw: (cells) => `マス${anyOf(cells)}で引き分けにできることが証明できました。`,
  },
  allLoseBut: (cell) => `マス${cell}以外の手はすべて負けです。`,
  notYetProved: '勝ち・負け・引き分けのどれも、まだ証明できていません。',

  // The board.
  cell: (cell) => `マス${cell}`,
  age: (age) => (age === 1 ? '最新' : `${age}番目`),
  vanishes: '消える',
  vanishesNext: '次に消える',
  vanishesLater: '2手後に消える',
  valueLegend: (side) => `評価は${side}から見たもので、数字は終局までの手数です。★はおすすめの手。`,
  searchLegend:
    '≤は証明できた上限で、もっと早く終わることもあります。?は未解明で、引き分けという意味ではありません。☆は有力な手で、推定は−1から1までの目安です。',
  ageLegend: '印の下は新しい順の番号です。点線の印は2手以内に消えます。',

  // The list of moves.
  movesFor: (side) => `${side}の候補手`,
  moves: '候補手',
  gameOver: '対局は終わりました。棋譜は下にあります。',
  recommended: 'おすすめ',
  bestGuess: '有力（未証明）',
  repeats: '千日手',
  otherwise: (value) => `本来は${value}`,
  repeatsNote: (cells) => `${anyOf(cells)}に打つと千日手になります。`,
  historyNote: (hasCap) => `${hasCap ? '手数の上限または' : ''}千日手の規定により、評価が変わっています。`,
  withoutHistory: (verdict) => `規定がなければ「${verdict}」です。`,

  // The review.
  best: '最善手',
  graded: {
    best: (move, ply) => `${ply}手目の${move}は最善手です。`,
    slower: (move, ply) => `${ply}手目の${move}でも勝ちですが、遠回りです。`,
    sooner: (move, ply) => `${ply}手目の${move}は負けを早めました。`,
    mistake: (move, ply) => `${ply}手目の${move}は悪手です。`,
    unknown: (move, ply) => `${ply}手目の${move}は、探索の結論が出ていないため評価できません。`,
  },
  gradeLegend: { best: '最善手', slower: '勝ちが遅れる・負けが早まる', mistake: '勝ちや引き分けを逃す' },
  ungradedLegend: { flagged: '証明済みの勝ちを選ばない・負けを許す', unknown: '未評価' },
  missedWin: (move, ply, cell) =>
    `${ply}手目の${move}の勝ちは未証明です。マス${cell}なら勝てることが証明できています。`,
  allowedLoss(move, ply, { plies, at_most: bound }) {
    return `${ply}手目の${move}は${plies === null ? `${bound}手以内に` : `${plies}手で`}負けます。`;
  },
  wouldBlock: (cell) => `マス${cell}なら防げました。`,
  mayHold: (cell) => `マス${cell}の負けは証明されていません。`,
  betterKnown: (cells) => `${anyOf(cells)}のほうが良い手でした。`,
  better: (cells) => `最善は${anyOf(cells)}でした。`,
  decisive: (move, ply) => `${ply}手目の${move}が勝負を分けました。`,
  lostFromStart: (side) => `${side}は最初の手番から負けの局面で、相手は最後まで間違えませんでした。`,
  flawless: 'あなたの手はすべて最善でした。',
  noFlawProved: 'あなたの手に証明できた疑問手はありませんが、未評価の手があります。',
  noMoves: 'まだ手がありません。盤のマスを選んでください。',
  copied: 'コピー済み',
  copyByHand: 'これをコピーしてください：',

  // A grid without ages.
  dependsOnAges: '勝敗は印の順序によります',
  winsAtAnyAge: (side) => `どの順序でも${side}の勝ち`,
  drawnAtAnyAge: 'どの順序でも引き分け',
  chooseOrder: '盤面だけでは印の古さが分かりません。順序を選んでください。',
  orders(count, shown) {
    const cut = shown < count ? `最初の${shown}通りを表示しています。` : '';
    return `印の順序は${count}通りあります（古い順）。${cut}`;
  },

  // Trouble.
  problems,
  badLink: 'このリンクの棋譜は読み込めません。',
  otherProblem: (message) => `処理できませんでした（${message}）`,
};
