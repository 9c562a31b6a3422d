// Keeping the state in step with the ledger: one stream says what changed, and that is read again.

import { get, listen, onRun, post } from "./api.js";
import { matches } from "./format.js";
import { blankRun, controls, isWaiting, say, set, state } from "./state.js";

const RETRY_MS = 700;
const REST_MS = 200;
const FEED_KEPT = 300;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const answered = {};
let requests = 0;
let stream = null;
let lastEvent = 0;
let feedRequests = 0;
let arrivedMeanwhile = null;

/** One call at a time, with a rest between two, however often it is asked for. */
function paced(load) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await load().catch(report);
      await sleep(REST_MS);
    }
    running = false;
  };
}

/** A lost connection shows in the top bar, and is mended by the stream's return. */
function report(error) {
  if (error.status && error.status !== 404) say(error.message, true);
}

/** Read something of the chosen run. The answer is dropped if another run was chosen, or a later answer came first. */
async function read(what, query, take) {
  const { run } = state;
  if (!run) return;
  const request = ++requests;
  const answer = await get(onRun(run, what), query).catch((error) => {
    if (run === state.run) throw error;
  });
  if (run !== state.run || !answer || request < answered[what]) return;
  answered[what] = request;
  return take(answer);
}

export const loadRuns = paced(async () => {
  const [{ runs }, lessons] = await Promise.all([get("overview"), get("lessons")]);
  set({ runs, lessons });
  if (!state.run && runs.length) {
    const { run } = runs.find(isWaiting) ?? runs[0];
    history.replaceState(null, "", `#${run}`);
    chooseRun(run);
  }
});

const readBoard = () =>
  read("board", {}, (board) => {
    const before = state.board;
    if (board.waiting?.id !== before?.waiting?.id) set({ form: "", drafts: { tell: state.drafts.tell } });
    set({ board, missing: "", now: Date.now() / 1000 });
    if (board.content !== before?.content || state.artifactsError) loadArtifacts();
    const unread = board.waiting?.kind === "approval" && state.documents?.wait !== board.waiting.id;
    return Promise.all([
      loadVerdicts(),
      unread && read("documents", {}, (documents) => set({ documents })),
      state.dialog?.reload?.(),
    ]);
  }).catch((error) => (error.status === 404 ? set({ board: null, missing: error.message }) : report(error)));
const loadBoard = paced(readBoard);

const loadArtifacts = paced(() =>
  read("artifacts", {}, ({ artifacts }) => set({ artifacts, artifactsError: "" })).catch((error) =>
    set({ artifactsError: error.message }),
  ),
);

/** The stage that was chosen, or else the one where things are happening. */
export function currentStage() {
  const { stages } = state.board;
  const inState = (...states) => stages.find((stage) => states.includes(stage.state));
  return (
    stages.find((stage) => stage.id === state.stage) ??
    inState("waiting") ??
    inState("failed", "cancelled") ??
    inState("running", "checking") ??
    stages.findLast((stage) => stage.state === "passed") ??
    stages[0]
  );
}

function loadVerdicts() {
  const take = (verdicts) => state.board && verdicts.stage === currentStage().id && set({ verdicts });
  return read("verdicts", { stage: currentStage().id }, take).catch(report);
}

export function chooseStage(stage) {
  set({ stage });
  loadVerdicts();
}

export async function loadFeed(older = false) {
  const { words, filter: kind } = controls("feed");
  const kept = older ? state.feed.events : [];
  const request = ++feedRequests;
  arrivedMeanwhile = [];
  await read("feed", { words, kind, before: kept.at(-1)?.id ?? "" }, ({ events, more }) => {
    if (request !== feedRequests) return;
    const fresh = arrivedMeanwhile.filter((event) => event.id > (events[0]?.id ?? 0));
    set({ feed: { events: older ? [...state.feed.events, ...events] : [...fresh, ...events], more } });
  }).catch(report);
  if (request === feedRequests) arrivedMeanwhile = null;
}

function takeEvents({ events, more }) {
  const { words, filter } = controls("feed");
  lastEvent = events[0].id;
  // More came than one message holds, so what is shown has a gap above it.
  if (more && (words || filter)) return loadFeed();
  const wanted = events.filter((event) => (!filter || event.kind === filter) && matches(words, event.source, event.text));
  arrivedMeanwhile?.unshift(...wanted);
  const shown = more ? [] : state.feed.events;
  const all = [...wanted.filter((event) => event.id > (shown[0]?.id ?? 0)), ...shown];
  const room = Math.max(FEED_KEPT, shown.length);
  set({ feed: { events: all.slice(0, room), more: more || state.feed.more || all.length > room } });
}

function hear(news) {
  if (state.link !== "live") set({ link: "live" });
  if (news.feed) takeEvents(news.feed);
  if (news.runs) loadRuns();
  if (news.run) (state.board ? loadBoard : readBoard)();
}

/** A hidden tab lets go of its stream, since a browser allows a host only six connections. */
export async function connect() {
  stream?.abort();
  if (state.paused || document.hidden) return;
  const { signal } = (stream = new AbortController());
  while (!signal.aborted) {
    const failure = await listen({ run: state.missing ? "" : state.run, after: lastEvent }, signal, hear).catch(
      (error) => error,
    );
    if (signal.aborted) return;
    if (failure?.status === 404) {
      set({ board: null, missing: failure.message });
      continue;
    }
    set({ link: failure?.status === 401 ? "refused" : "lost" });
    await sleep(RETRY_MS);
  }
}

export function togglePause() {
  set({ paused: !state.paused });
  connect();
}

export function chooseRun(run) {
  lastEvent = 0;
  for (const name of Object.keys(state.controls)) if (name !== "runs") delete state.controls[name];
  set({ ...blankRun(), run });
  if (!state.paused) return connect();
  readBoard();
  loadFeed();
}

/** Act on the chosen run. Resolves to whether it was done. */
export async function act(action, body, done) {
  if (state.busy) return false;
  set({ busy: action });
  try {
    await post(onRun(state.run, action), body);
    set({ form: "" });
    say(done);
    return true;
  } catch (error) {
    say(error.message, true);
    return false;
  } finally {
    // The buttons stay off until the page shows what came of it.
    await readBoard();
    loadRuns();
    set({ busy: "" });
  }
}
