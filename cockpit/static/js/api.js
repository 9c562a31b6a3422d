// Requests to the cockpit. The token is the bearer of each.

const headers = { Authorization: `Bearer ${new URLSearchParams(location.search).get("token")}` };

async function request(path, query, options) {
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, { headers, ...options }).catch(() => {
    throw new Error("The cockpit does not answer; start it with `code-factory cockpit`.");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? `The cockpit failed (${response.status}).`), { status: response.status });
}

export const onRun = (run, what) => `runs/${encodeURIComponent(run)}/${what}`;
export const get = async (path, query = {}) => (await request(path, query)).json();
export const post = async (path, body = {}) =>
  (await request(path, {}, { method: "POST", body: JSON.stringify(body) })).json();

/** Server-sent events, read by hand because an EventSource cannot send the token as a header. */
export async function listen(query, signal, hear) {
  const reader = (await request("stream", query, { signal })).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; !(part = await reader.read()).done; ) {
    const messages = (rest + part.value).split("\n\n");
    rest = messages.pop();
    for (const message of messages) hear(JSON.parse(message.slice("data: ".length)));
  }
}
