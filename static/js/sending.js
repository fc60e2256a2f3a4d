// A tap's two ways to the server: the page's socket while that is open, and HTTP. Its key makes it count once.
const SOCKET_PATIENCE = 2000; // a phone's socket may be dead and not know it
const PATIENCE = 10000;
const LONGEST_FRAME = 100000;
const BY_HTTP_ALONE = ["seat.revoke"]; // its answer may bring a new cookie
const MAY_HAVE_COUNTED = ["no_database", "server_error"];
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

// Resolves to null when it is not known whether the action happened.
export async function deliver(tap) {
  let answer = await bySocket(tap);
  if (!answer && tap.state !== "answered") answer = await byHttp(tap);
  return MAY_HAVE_COUNTED.includes(answer?.error?.code) ? null : answer;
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
