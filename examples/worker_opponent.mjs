// A Web Worker that answers at once, and solves between requests until its play is perfect.
import { createSolver } from 'arrange-line';

const loading = createSolver({ board: '5x5', line: 5, keep: 5 });

addEventListener('message', async ({ data: moves }) => {
  postMessage((await loading).chooseWithValue({ moves, time_limit: 0.2 }));
});

async function solveALittle() {
  if ((await loading).prepare({ time_limit: 0.05 }) === 'unfinished') setTimeout(solveALittle);
}
solveALittle();
