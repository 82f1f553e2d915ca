// Why a request was refused, in Japanese. The type checker sees that no code of the English is missing.

/** @import {Problem} from '../engine/refusal.js' */
/** @import * as english from './english-problems.js' */

/** @param {string} side */
const name = (side) => side.toUpperCase();

/** @param {number} count */
const figure = (count) => count.toLocaleString('ja');

const ONE_TO_64 = '1〜64の整数';

/** What each field of the page and each parameter of a link is called, and what it takes. @type {Record<string, [string, string] | undefined>} */
const settings = {
  columns: ['列', ONE_TO_64],
  rows: ['行', ONE_TO_64],
  board: ['盤の大きさ', '4x3のように列と行の数'],
  line: ['並べる数', ONE_TO_64],
  marks: ['残す印の数', ONE_TO_64],
  keep: ['残す印の数', `${ONE_TO_64}か「all」`],
  keep_total: ['残す印の数', ONE_TO_64],
  vanish: ['最古の印が消えるとき', '「after-place」「before-place」「after-check」のいずれか'],
  repetition: ['千日手', '2以上の整数か「never」'],
  cap: ['手数の上限', '1以上の整数（上限なしなら空欄）'],
  max_plies: ['手数の上限', '整数か「none」'],
  turn: ['手番', 'XかO'],
  first: ['先手', 'XかO'],
};

/** @param {string} setting */
function whatIsValid(setting) {
  const [label, valid] = settings[setting] ?? [];
  return valid ? `「${label}」には${valid}を指定してください` : `「${setting}」の値が正しくありません`;
}

const FORMS =
  '「2 1 4」「b3 a3 a2」「(1,2) (1,1)」のような棋譜、「OX./X../...」のような盤面、またはこのページのリンクを入力してください';

/** @type {Record<keyof typeof english.causes, (problem: Problem) => string>} */
export const causes = {
  // The page and the server.
  offline: () => 'サーバーが応答しません。起動しているか確認してください',
  busy: () => 'サーバーが混み合っています。少し待ってから再試行してください',
  'engine-stopped': () => '解析エンジンを読み込めなかったか、メモリが足りません',
  'out-of-memory': () => 'メモリが足りなくなったため、解析エンジンを再起動しました',
  'nothing-given': () => '読み込むものがありません。棋譜か局面を入力してください',
  'query-too-long': () => '入力が長すぎて、サーバーが読み取れません',
  stalled: () => 'まだ応答がありません。このまま待つこともできます',
  'bad-field': ({ setting }) => whatIsValid(setting),
  'bad-value': ({ setting, text }) => (text && `「${text}」は使えません。`) + whatIsValid(setting),
  lineless: ({ line, board }) => {
    const isTooLong = line > Math.max(...board.split('x').map(Number));
    const why = isTooLong ? `盤に${line}つ並ばない` : `どちらも印を${line}個持てない`;
    return `このルールでは${why}ため、誰も勝てません`;
  },
  'cap-too-low': ({ least }) => `並べるには${least}手以上かかるため、この上限では誰も勝てません`,
  'grid-and-moves': () => '盤面と棋譜は、どちらか一方だけを指定してください',
  'keep-and-total': () => '印の上限は、各自か盤全体のどちらか一方だけを指定してください',
  'too-costly': () => 'サーバーの計算量の上限を超えています。「千日手」を「なし」にすると軽くなります',
  'table-unreadable': () => 'サーバーが解析表を読み取れません',

  // The static site's engine has its own codes for bad parameters.
  'bad-argument': ({ name: setting }) => whatIsValid(setting),
  'wrong-type': ({ name: setting }) => whatIsValid(setting),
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
  'foreign-record': ({ format }) => `${format}形式の棋譜は読み込めません。${FORMS}`,
  'web-address': () => `このURLは対局へのリンクではありません。${FORMS}`,
  'misplaced-in-flags': ({ text }) =>
    `「${text}」はそこに書けません。局面は「--x 2,4 --o 1,8 --turn x」のように書き、手は最後に続けます`,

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
  'bit-count': ({ bits, cells }) => `盤は${cells}マスですが、入力は${bits}ビットです`,
  'not-a-bit': ({ text }) => `面に「${text}」があります。使えるのは0と1だけです`,
  'planes-out-of-order': () => '1枚目の面は手番側の印ですが、2枚目より印が多くなっています',
  'planes-on-either-axis': () => 'この盤では、配列のどの軸が面か分かりません。XとOの盤面で入力してください',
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
  'write-pairs': '行と列の組なら、(1,2) (3,1)のようにかっこで囲んでください。',
  'set-board': '盤の大きさは「ルール」で変えられます。',
  'vanish-before-place': '先に印が消えるゲームなら、「ルール」で「置く前」を選んでください。',
  'allow-repetition': '対局を続けるには、「ルール」の「千日手」を変えてください。',
  'give-queues': '「局面を指定する」で、各自の印を古い順に入力してください。',
  'give-turn': '「手番」を選んで「局面を表示」を押してください。',
  'add-turn-flag': '「--turn x」か「--turn o」を加えてください。',
  'store-as-text': '文字列として保存してください。',
  'ignore-repetition': '「千日手」を「なし」にすると、その規定を除いた評価が見られます。',
};

/** @type {Record<keyof typeof english.notes, (note: Problem) => string>} */
export const notes = {
  'read-as-moves': () => '棋譜として読みました。',
  'read-as-grid': () => '盤面として読みました。',
  'read-as-flags': () => '局面の指定として読みました。',
  'read-as-link': () => 'ルールを含むリンクとして読みました。',
  'moves-like-grid': () => 'この棋譜は盤面とも読めます。盤面として読むには、貼り付けてください。',
  'bare-pairs': () => '数を1つずつマスとして読みました。行と列の組は(1,2) (3,1)のように書きます。',
  'edge-labels': () => '縁の番号や文字は読み飛ばしました。',
  planes: ({ turn }) => `1枚目の面を、手番の${name(turn)}の印として読みました。`,
  bits: () => '各自の印を、左上から1マス1ビットとして読みました。',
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
