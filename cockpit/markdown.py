"""Markdown as a tree of plain elements. The page builds nodes from it, and so never parses HTML."""

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

Node = str | dict[str, object]
# Raw HTML, images and link definitions stay as written: they could load something, or hide words from an approver.
_PARSER = MarkdownIt("js-default", {"html": False, "maxNesting": 20}).disable(["image", "reference"])


def tree(text: str) -> list[Node]:
    try:
        return _children(SyntaxTreeNode(_PARSER.parse(text)))
    except RecursionError:  # Emphasis nests without limit.
        return [{"tag": "pre", "children": [text]}]


def _children(parent: SyntaxTreeNode) -> list[Node]:
    return [made for child in parent.children for made in _nodes(child)]


def _nodes(node: SyntaxTreeNode) -> list[Node]:
    match node.type:
        case "text":
            return [node.content]
        case "softbreak":
            return ["\n"]
        case "code_inline":
            return [{"tag": "code", "children": [node.content]}]
        case "fence" | "code_block":
            return [{"tag": "pre", "children": [node.content]}]
        case "link":
            target = str(node.attrs["href"])
            if target.lower().startswith(("http://", "https://")):
                return [{"tag": "a", "href": target, "children": _children(node)}]
            return [*_children(node), f" ({target})"]
        case "ordered_list":
            return [{"tag": "ol", "start": node.attrs.get("start"), "children": _children(node)}]
    return _children(node) if node.hidden or not node.tag else [{"tag": node.tag, "children": _children(node)}]
