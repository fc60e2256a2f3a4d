// A tap's two ways to the server: the page's socket while that is open, and HTTP. Its key makes it count once.
const SOCKET_PATIENCE = 2000; // a phone's socket may be dead and not know it
const PATIENCE = 10000;
const LONGEST_FRAME = 100000;
const BY_HTTP_ALONE = ["seat.revoke"]; // its answer may bring a new cookie
const awaited = new Map(); // key → what takes that frame's answer
let socket = null;

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

// With null, the socket is lost, and so are the answers that it owed.
export function useSocket(open) {
  socket = open;
  for (const take of [...awaited.values()]) take(null);
}

export function hearAnswer(answer) {
  awaited.get(answer.key)?.(answer);
}

// The promise resolves to null if no answer came.
export async function deliver(tap) {
  const answer = await bySocket(tap);
  return answer || tap.state === "answered" ? answer : byHttp(tap);
}

function bySocket({ options, values, key }) {
  if (socket?.readyState !== WebSocket.OPEN || !navigator.onLine || BY_HTTP_ALONE.includes(options.do)) return null;
  const fields = [...values].map(([name, value]) => [name, name.endsWith("[]") ? values.getAll(name) : value]);
  const frame = JSON.stringify({ do: options.do, arguments: Object.fromEntries(fields), key });
  if (frame.length > LONGEST_FRAME) return null;
  return new Promise((resolve) => {
    const timer = setTimeout(take, SOCKET_PATIENCE, null);
    function take(answer) {
      clearTimeout(timer);
      awaited.delete(key);
      resolve(answer);
    }
    awaited.set(key, take);
    socket.send(frame);
  });
}

async function byHttp({ options, values, key }) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(`do/${options.do}`, {
      method: "POST",
      body: values,
      headers: { Accept: "application/json", "Idempotency-Key": key, "X-CSRFToken": csrfToken() },
      signal: giveUp.signal,
    });
    const answer = await response.json();
    return response.ok || answer.error?.code ? answer : null; // a proxy may answer with JSON of its own
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
