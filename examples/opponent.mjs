import { createSolver } from 'arrange-line';

const solver = await createSolver({ board: '3x3', vanish: 'after-place' });
console.log(solver.analyze({ moves: [2, 1, 4, 8] }).result); // win
console.log('play', solver.choose({ x: [2, 4], o: [1, 8], turn: 'x', level: 'perfect' }));
