"""Markdown as blocks."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tieout.policy.blocks import Block, Grid, Heading, Items, Paragraph
from tieout.policy.html_blocks import html_blocks

_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---\r?\n", re.DOTALL)


def markdown_blocks(text: str) -> list[Block]:
    parser = MarkdownIt("commonmark").enable("table")
    return list(_blocks(SyntaxTreeNode(parser.parse(_FRONT_MATTER.sub("", text)))))


def _blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Heading(int(node.tag[1]), _text(node))
            case "paragraph" | "fence" | "code_block":
                yield Paragraph(_text(node))
            case "bullet_list" | "ordered_list":
                yield Items(tuple(map(_text, node.children)))
            case "table":
                header, *rows = (
                    tuple(map(_text, row.children)) for part in node.children for row in part.children
                )
                yield Grid(header, tuple(rows))
            case "html_block":
                yield from html_blocks(node.content)
            case "blockquote":
                yield from _blocks(node)


def _text(node: SyntaxTreeNode) -> str:
    def pieces(each: SyntaxTreeNode) -> Iterator[str]:
        if each.type in ("text", "code_inline", "fence", "code_block"):
            yield each.content
        elif each.type in ("softbreak", "hardbreak", "paragraph") or (
            each.type == "html_inline" and "<br" in each.content
        ):
            yield " "
        for child in each.children:
            yield from pieces(child)

    return " ".join("".join(pieces(node)).split())
