// Talking to the server, and what the browser remembers.

export async function api(path, body) {
  const response = await fetch(`/api/${path}`, body === undefined ? {} : { method: "POST", body })
    .catch(() => Promise.reject(new Error("The server cannot be reached.")));
  const answer = await response.json().catch(() => ({ text: "The server gave no answer." }));
  if (!response.ok) throw new Error(answer.text);
  return answer;
}

export const remember = (key, value) => localStorage.setItem(`unocore:${key}`, value);
export const recall = (key) => localStorage.getItem(`unocore:${key}`);

// Trying again would not help with these, or would push another window out in turn.
const FINAL = ["no-table", "replaced"];

/** Stay connected to a table. Gives `send`, which drops a request while the last one is unanswered. */
export function connect(id, { onTable, onRefusal, onStatus }) {
  let socket, waiting, greeted, refusal, failures = 0;

  function open() {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/t/${id}/ws`);
    [waiting, greeted, refusal] = [true, false, null];
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token: recall(`seat:${id}`) }));
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = () => {
      if (FINAL.includes(refusal?.code)) return onStatus(refusal.text);
      onStatus(`${(!greeted && refusal?.text) || "The connection is lost."} Trying again…`);
      setTimeout(open, Math.min(300 * 2 ** failures++, 5000) * (1 + Math.random()));
    };
  }

  let answered = false;
  function receive(message) {
    if (message.type === "ok") {
      if (message.token) remember(`seat:${id}`, message.token);
      answered = true; // The table follows. Until it comes, a second click would be stale.
    } else if (message.type === "error") {
      [waiting, refusal] = [false, message];
      if (greeted) onRefusal(message);
    } else if (message.type === "table") {
      if (answered) waiting = answered = false;
      onStatus(message.fault ?? "");
      onTable(message, !greeted);
      [greeted, failures] = [true, 0];
    }
  }

  open();
  return (type, fields = {}) => {
    if (waiting || socket.readyState !== WebSocket.OPEN) return;
    waiting = true;
    socket.send(JSON.stringify({ type, ...fields }));
  };
}
