// The dialogs that show a lane's transcript and a run's file.

import { get, onRun } from "./api.js";
import { diff, markdown } from "./content.js";
import { h } from "./dom.js";
import { matches } from "./format.js";
import { adjust, controls, set, state } from "./state.js";
import { badge, copyButton, dialog, empty, finder, output, paged, tabs } from "./widgets.js";

const SPEAKERS = { say: "Engine", reply: "Model", result: "Tool" };

/** Open a dialog on something of the run. A live one is read again whenever the run changes. */
function open(what, query, live, view) {
  const path = onRun(state.run, what);
  let [data, problem] = [null, "Loading…"];
  const load = () => get(path, query).then((answer) => (data = answer), (error) => (problem = error.message)).then(() => set());
  set({ dialog: { view: () => view(data, empty(problem)), reload: live ? load : null } });
  load();
}

/** A call's arguments with their line breaks as they were meant. */
function argumentsOf(call) {
  try {
    const line = ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value, null, 2)}`;
    return Object.entries(JSON.parse(call.arguments)).map(line).join("\n");
  } catch {
    return call.arguments;
  }
}

const inFull = (message) => [message.text, ...(message.calls ?? []).map((call) => `> ${call.name} ${call.arguments}`)].join("\n");

export function openTranscript(lane) {
  adjust("transcript", { words: "", filter: "" });
  open("transcript", { lane }, true, (data, placeholder) => {
    const { words, filter } = controls("transcript");
    const all = (data?.messages ?? []).map((message, number) => ({ ...message, key: `${lane}/${number}` }));
    const found = all.filter((message) => (!filter || message.kind === filter) && matches(words, inFull(message)));
    const [shown, pager] = paged("transcript", found, 100);
    const toolOf = new Map(all.flatMap((message) => message.calls ?? []).map((call) => [call.id, call.name]));
    const entry = (message) =>
      h(
        "article.message",
        { key: message.key, class: message.kind },
        h("header", h("b", message.role === "system" ? "System" : SPEAKERS[message.kind]), h("span.quiet", toolOf.get(message.call) ?? `round ${message.round}`)),
        h(
          "div",
          message.text && output(message.key, message.text),
          message.calls?.map((call, number) => [badge(call.name, "busy"), output(`${message.key}/${number}`, argumentsOf(call))]),
        ),
      );
    const whole = all.map((message) => `----- ${SPEAKERS[message.kind]}, round ${message.round}\n${inFull(message)}`).join("\n");
    const tools = [finder("transcript", { title: "the transcript", filters: SPEAKERS }), copyButton(whole, "Copy the transcript")];
    return dialog(lane, tools, !data ? placeholder : found.length ? [shown.map(entry), pager] : empty("No message matches."));
  });
}

export function openArtifact(path) {
  let chosen = "";
  open("artifact", { path }, false, (file, placeholder) => {
    if (!file || file.binary) return dialog(path, null, file ? empty("This is a binary file.") : placeholder);
    const views = {
      ...(file.tree && !file.deleted && { Rendered: () => markdown(file.tree) }),
      Diff: () => diff(file.diff),
      ...(!file.deleted && { Source: () => h("pre.source", file.text) }),
    };
    const tab = chosen || Object.keys(views)[0];
    const choose = (name) => {
      chosen = name;
      set();
    };
    return dialog(path, [tabs(Object.keys(views), tab, choose), copyButton(tab === "Diff" ? file.diff : file.text)], views[tab]());
  });
}
