// Looks the perfect reply up in an export: node examples/table_opponent.mjs table.jsonl 2,4 1,8 x
import { readFileSync } from 'node:fs';

const [file, x, o, turn] = process.argv.slice(2);

const table = new Map();
for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
  const row = JSON.parse(line);
  table.set(`${row.x}/${row.o}/${row.turn}`, row);
}

// x and o are each side's cells, oldest first. Arrays give the same key.
const found = table.get(`${x}/${o}/${turn}`);
console.log(found?.best.length ? `play ${found.best[0]}` : 'the game is over, or cannot arise');
