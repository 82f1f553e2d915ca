// Everything that the page says, in Japanese.

/** @import {english} from './english.js' */

/** @param {number[]} cells */
const anyOf = (cells) => cells.join('・');

const results = { win: '勝ち', loss: '負け', draw: '引分' };

/** @type {Record<string, string>} */
const vanishRules = {
  'after-place': '置いた後に最古の印が消える',
  'before-place': '置く前に最古の印が消える',
  'after-check': '勝敗判定の後に最古の印が消える',
};

/** @type {typeof english} */
export const japanese = {
  labels: {
    explorer: '解析盤', otherLanguage: 'English', theme: '明暗を切り替える', retry: '再試行', board: '盤面',
    toStart: '最初へ', undo: '戻る', redo: '進む', toEnd: '最後へ', newGame: '新規対局', values: '評価',
    mode: '対戦相手', explore: '検討', playX: 'Xで対局', playO: 'Oで対局',
    level: 'コンピュータの強さ', easy: 'やさしい', good: 'つよい', perfect: '最強',
    playBest: '最善手を打つ', mainLine: '最善手順', game: '棋譜', copyMoves: '棋譜をコピー', copyLink: 'リンクをコピー',
    paste: '棋譜を貼り付ける', load: '読み込む', setUp: '局面を指定する', showPosition: '局面を表示',
    marksX: 'Xの印（古い順）', marksO: 'Oの印（古い順）', grid: 'または盤面（順序なし）',
    turn: '手番', byCount: '印の数で判断', repetition: '千日手',
    keysArrows: '戻る・進む（盤上ではマスを選ぶ）', keysPlay: '打つ',
  },

  rules: ({ board, line, keep, vanish }) =>
    `${board.replace('x', '×')} · ${line}目並べ · ` +
    (keep === 'all' ? '印は消えない' : `印は${keep}個まで · ${vanishRules[vanish]}`),
  cap: (count) => `${count}手で引き分け`,
  occurrence: (nth) => (nth === 'never' ? 'なし' : `同一局面${nth}回で成立`),

  results,
  value: (value) => (value.plies === null ? '引き分け' : `${value.plies}手で${results[value.result]}`),
  winsIn: (side, count) => `あと${count}手で${side}の勝ち`,
  drawn: '最善を尽くせば引き分け',
  toMove: (side) => `${side}の手番`,
  hasWon: (side) => `${side}の勝ち`,
  endings: { repetition: '千日手で引き分け', 'max-plies': '手数の上限で引き分け', 'full-board': '盤が埋まって引き分け' },
  lineOn: (cells) => `${cells.join('・')}が並びました。`,
  repeated: (count) => `印の順序まで同じ局面が${count}回現れました。`,
  noLine: 'どちらも並べられませんでした。',
  youWon: 'あなたの勝ちです。',
  youLost: 'コンピュータの勝ちです。',
  yourTurn: 'あなたの番です。',
  thinking: 'コンピュータが考えています…',
  turnOf: (side) => `${side}の手番です。`,
  winBy: (cells) => `最短で勝つ手は${anyOf(cells)}です。`,
  drawBy: (cells) => `引き分けにできる手は${anyOf(cells)}だけです。`,
  delayBy: (cells) => `どの手も負けで、最も粘れるのは${anyOf(cells)}です。`,
  allAlike: { win: 'どの手でも勝ちです。', draw: 'どの手でも引き分けです。', loss: 'どの手でも負けです。' },
  valuesHidden: '評価は非表示です。',
  analysing: '解析中…',
  noValues: 'この局面の評価はありません。',

  cell: (cell) => `マス${cell}`,
  age: (age) => (age === 1 ? '最新' : `${age}番目`),
  vanishes: '消える',
  vanishesNext: '次に消える',
  vanishesLater: '次の自分の手番で消える',
  valueLegend: (side) => `評価は${side}から見たもので、数字は終局までの手数です。★は最善手。`,
  ageLegend: '印の下は新しい順の番号です。点線の印は、その側が次に打つと消えます。',

  movesFor: (side) => `${side}の候補手`,
  recommended: 'おすすめ',
  repeats: '千日手',
  otherwise: (value) => `本来は${value}`,
  repeatsNote: (cells) => `${anyOf(cells)}に打つと千日手になります。`,
  historyNote: (hasCap) => `${hasCap ? '手数の上限または' : ''}千日手の規定により、評価が変わっています。`,
  withoutHistory: (verdict) => `規定がなければ「${verdict}」です。`,

  grades: { best: '最善手', slower: '緩手', mistake: '悪手' },
  graded: (move, ply, grade) => `${ply}手目の${move}は${grade}です。`,
  better: (cells) => `最善は${anyOf(cells)}でした。`,
  decisive: (move, ply) => `${ply}手目の${move}が勝負を分けました。`,
  noMoves: 'まだ手がありません。盤のマスを選んでください。',
  copied: 'コピー済み',
  copyByHand: 'これをコピーしてください：',

  orders: (count, shown) =>
    `印の順序は${count}通りあります。${shown < count ? `最初の${shown}通りから` : ''}選んでください（古い順）。`,
  badInput: '読み込めません：',
  badLink: 'このリンクの棋譜は読み込めません：',
  tooCostly: 'サーバーの上限を超えています：',
  failed: 'サーバーでエラーが起きました：',
  busy: 'サーバーが混み合っています。',
  offline: 'サーバーが応答しません。起動しているか確認してください。',
};
