// Views are functions from state to trees of `h`. `patch` changes only what differs from the last tree,
// so focus, scrolling and selections outlive an update. Strings only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";
/** These could make a line read otherwise than it runs. */
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;
const PROPERTIES = new Set(["value", "checked", "selected"]);

/** `h("a.x.y", {href}, ...children)`. The properties may be left out; false and null children are. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = rest[0]?.constructor === Object && !rest[0].isNode ? rest.shift() : {};
  const props = { ...given, class: [...classes, given.class].filter(Boolean).join(" ") || null };
  const children = rest
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child.isNode ? child : { text: String(child).replace(REORDERING, "\ufffd"), props: {} }));
  return { isNode: true, tag: tag || "div", props, children };
}

export function patch(parent, children) {
  const old = new Map(parent.drawn);
  const next = new Map();
  const counts = {};
  for (const node of children) {
    const name = `${node.tag}:${node.props.key ?? node.props.class?.split(" ")[0] ?? ""}`;
    const key = `${name}:${(counts[name] = (counts[name] ?? 0) + 1)}`;
    next.set(key, { node, was: old.get(key)?.node, element: old.get(key)?.element ?? create(parent, node) });
    old.delete(key);
  }
  for (const { element } of old.values()) element.remove();
  let place = parent.firstChild;
  for (const entry of next.values()) {
    if (entry.element === place) place = place.nextSibling;
    else parent.insertBefore(entry.element, place);
    update(entry.element, entry.node, entry.was);
    entry.was = null;
  }
  parent.drawn = next;
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(element, node, was) {
  if (!node.tag) {
    if (node.text !== was?.text) element.data = node.text;
    return;
  }
  for (const name in { ...was?.props, ...node.props }) {
    const value = node.props[name];
    if (value === was?.props[name] || name === "key" || name === "mounted") continue;
    if (name.startsWith("on") || PROPERTIES.has(name)) element[name] = value ?? null;
    else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  patch(element, node.children);
  if (!was) node.props.mounted?.(element);
}
