// Why a request was refused, in Japanese. The type checker sees that no code of the English is missing.

/** @import {Problem} from '../engine/refusal.js' */
/** @import * as english from './english-problems.js' */

/** @param {string} side */
const name = (side) => side.toUpperCase();

/** @param {number} count */
const figure = (count) => count.toLocaleString('ja');

/** What each parameter is called on the page. @type {Record<string, string | undefined>} */
const settings = {
  board: '列・行',
  line: '並べる数',
  keep: '残す印の数',
  keep_total: '残す印の数',
  vanish: '最古の印が消えるとき',
  repetition: '千日手',
  max_plies: '手数の上限',
  turn: '手番',
  first: '先手',
};

/** @type {Record<keyof typeof english.causes, (problem: Problem) => string>} */
export const causes = {
  // The page and the server.
  offline: () => 'サーバーが応答しません。起動しているか確認してください',
  busy: () => 'サーバーが混み合っています。少し待ってから再試行してください',
  'engine-stopped': () => '解析エンジンを読み込めなかったか、メモリが足りません',
  'nothing-given': () => '読み込むものがありません。棋譜か局面を入力してください',
  'query-too-long': () => '入力が長すぎて、サーバーが読み取れません',
  'bad-value': ({ setting, text }) => `「${text}」は「${settings[setting] ?? setting}」の値として使えません`,
  'grid-and-moves': () => '盤面と棋譜は、どちらか一方だけを指定してください',
  'keep-and-total': () => '印の上限は、各自か盤全体のどちらか一方だけを指定してください',
  'too-costly': () => 'サーバーの計算量の上限を超えています。「千日手」を「なし」にすると軽くなります',
  'table-unreadable': () => 'サーバーが解析表を読み取れません',

  // The static site's engine has its own codes for bad parameters.
  'bad-argument': ({ name: setting }) => `「${settings[setting] ?? setting}」の値が正しくありません`,
  'wrong-type': ({ name: setting }) => `「${settings[setting] ?? setting}」の値が正しくありません`,
  'rival-arguments': ({ first, second }) => `${first}と${second}は、どちらか一方だけを指定してください`,

  // The rules.
  'board-size': ({ width, height }) =>
    `${width}×${height}の盤は${width * height}マスです。盤は1〜64マスにしてください`,
  'line-length': () => '並べる数は1〜255にしてください',
  'keeps-nothing': () => '印は各自1個以上残す必要があります',
  'keep-too-large': ({ cells, most }) => `${cells}マスの盤で残せる印は、各自${most}個までです`,
  'board-keeps-nothing': () => '盤全体の印は1個以上にしてください',
  'total-too-large': ({ cells, most }) => `${cells}マスの盤で残せる印は、全体で${most}個までです`,

  // A list of cells or moves.
  'text-too-long': ({ most }) => `入力が上限の${figure(most)}バイトを超えています`,
  'too-many-moves': ({ most }) => `棋譜が上限の${figure(most)}手を超えています`,
  'turned-into-number': ({ text }) => `表計算ソフトが棋譜を数値「${text}」に変えてしまっています`,
  'turned-into-date': ({ text }) => `表計算ソフトが棋譜を日付「${text}」に変えてしまっています`,
  'not-a-cell': ({ text }) => `「${text}」はマスとして読めません`,
  'missing-cell': () => '区切りの間にマスがありません',
  'move-number-without-move': () => '手の番号の後に手がありません',
  'move-number-out-of-step': ({ number }) => `手の番号${number}が手順と合いません`,
  'side-or-column': ({ side }) => `この盤では「${side}」が手番とも列とも読めます。マスの番号で書いてください`,
  'labelled-cell': ({ side }) => `マスの前に${name(side)}は付けないでください`,
  'no-cell-zero': () => 'マス0はありません',
  'no-such-cell': ({ first, last }) => `マスは${first}〜${last}しかありません`,
  'no-such-column': ({ last }) => `列はa〜${last}しかありません`,
  'no-such-row': ({ last }) => `行は1〜${last}しかありません`,
  'no-such-pair': ({ first, last_row, last_column }) =>
    `行は${first}〜${last_row}、列は${first}〜${last_column}しかありません`,
  'pairs-among-cells': () => 'かっこ付きの座標と、そうでない手が混ざっています',

  // Playing the moves.
  'after-win': ({ winner, ended_at }) => `${ended_at}手目で${name(winner)}が勝ち、対局は終わっています`,
  'after-full-board': ({ ended_at }) => `${ended_at}手目で盤が埋まり、対局は終わっています`,
  'after-max-plies': ({ ended_at }) => `「手数の上限」の${ended_at}手で、対局は終わっています`,
  'after-repetition': ({ ended_at }) => `${ended_at}手目で千日手になり、対局は終わっています`,
  'moves-twice': ({ side }) => `${name(side)}が続けて打っています`,
  'wrong-label': ({ label, turn }) => `${name(label)}の手と書かれていますが、${name(turn)}の手番です`,
  'cell-taken': ({ cell }) => `マス${cell}にはすでに印があります`,
  'cell-still-taken': ({ cell }) => `マス${cell}の印は置いた後に消えるので、まだ打てません`,
  'wrong-turn': ({ turn }) => `この手順の後は${name(turn)}の手番ではありません`,

  // A grid.
  'grid-and-queues': () => '盤面と各自の印は、どちらか一方だけを指定してください',
  'grid-height': ({ rows, height }) => `盤は${height}行ですが、入力は${rows}行です`,
  'grid-width': ({ row, cells, width }) => `盤は${width}列ですが、入力の${row}行目は${cells}マスです`,
  'not-a-mark': ({ cell, text }) =>
    `マス${cell}が「${text}」になっています。XかO、空きマスなら「.」を書いてください`,
  'too-many-orders': ({ orders, most }) =>
    `この盤面の印の順序は${figure(orders)}通りあり、上限の${figure(most)}通りを超えています`,

  // The marks of a position.
  'mark-off-board': () => '盤の外に印があります',
  'shared-cell': ({ cell }) => `${cell === null ? '同じマス' : `マス${cell}`}に印が2つあります`,
  'too-many-marks': ({ side, marks, keep }) =>
    `${name(side)}の印が${marks}個ありますが、残せるのは${keep}個までです`,
  'too-many-marks-in-all': ({ marks, total }) => `印が${marks}個ありますが、盤に残せるのは${total}個までです`,
  'counts-deny-turn': ({ x, o, turn }) => `Xが${x}個、Oが${o}個のときは、${name(turn)}の手番になりません`,
  'counts-too-far-apart': ({ x, o }) => `Xが${x}個、Oが${o}個ですが、差は1個までです`,
  'mover-has-line': ({ turn }) => `手番の${name(turn)}がすでに並んでいます`,
  'turn-unknown': () => '両者の印が出そろっているため、どちらの手番か分かりません',
  'wrong-first': ({ first, turn }) =>
    `この印の数で${name(turn)}の手番なら、${name(first)}は先手ではありません`,

  // Analysis.
  'history-too-large': () => 'この棋譜は千日手に関わる局面が多すぎて、正確に評価できません',
};

/** @type {typeof english.remedies} */
export const remedies = {
  'count-from-zero': 'マスの番号は、盤に表示されているとおり1から数えます。',
  'set-board': '盤の大きさは「ルール」で変えられます。',
  'vanish-before-place': '先に印が消えるゲームなら、「ルール」で「置く前」を選んでください。',
  'allow-repetition': '対局を続けるには、「ルール」の「千日手」を変えてください。',
  'give-queues': '「局面を指定する」で、各自の印を古い順に入力してください。',
  'give-turn': '「手番」を選んで「局面を表示」を押してください。',
  'store-as-text': '文字列として保存してください。',
  'ignore-repetition': '「千日手」を「なし」にすると、その規定を除いた評価が見られます。',
};

/** @type {Record<keyof typeof english.notes, (note: Problem) => string>} */
export const notes = {
  pairs: ({ first }) => `座標は（行, 列）とし、左上を(${first},${first})として読みました。`,
  'lone-pair': () => '数の組が1つだけなので、2手として読みました。',
  letters: () => '英字を列、数字を行とし、左下をa1として読みました。',
  'grid-of-numbers': () => '盤面の1をX、−1と2をO、0を空きマスとして読みました。',
};

/** @type {typeof english.placed} */
export function placed({ queue, ply }, cause) {
  if (queue) return `${name(queue)}の印：${cause}。`;
  return ply ? `${ply}手目：${cause}。` : `${cause}。`;
}
