// Asks a server for the perfect reply: node examples/http_opponent.mjs http://127.0.0.1:8080 2 1 4 8

const [server, ...moves] = process.argv.slice(2);

const query = new URLSearchParams({ moves: moves.join(), level: 'perfect' });
const response = await fetch(new URL(`/api/move?${query}`, server));
const { cell, error } = await response.json();
if (!response.ok) throw new Error(error);

console.log(cell === null ? 'the game is over' : `play ${cell}`);
