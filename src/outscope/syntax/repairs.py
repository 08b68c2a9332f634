"""The order in which the parser's commonest mistakes are mended."""

from __future__ import annotations

from itertools import pairwise

from outscope.core.scoping import Scoping
from outscope.syntax import arguments, attachments, joining, prepositions
from outscope.syntax.coordination import share_determiners
from outscope.syntax.nodes import Node
from outscope.syntax.operators import attach_operator

__all__ = ["repair"]


def repair(root: Node, scoping: Scoping | None) -> None:
    """Change the tree in place. The scoping is evidence for where a phrase belongs."""
    nodes = [each for each in root.walk() if each is not root and each.dep != "merged"]
    nodes.sort(key=lambda node: node.start)
    for node in nodes:
        arguments.free_dependents(node)
    for head in root.find("ROOT"):
        arguments.find_main_clause(head)
        arguments.find_main_verb(head)
    for node in nodes:
        arguments.find_object(node)
        arguments.find_subject(node)
        arguments.find_late_object(node)
        arguments.find_question(node)
        joining.join_after_verb(node, nodes)
    for before, node in pairwise(nodes):
        prepositions.attach_to_neighbour(before, node)
        attachments.attach_adverb(before, node)
        attachments.attach_name(before, node)
    for before, node in pairwise(each for each in nodes if not each.is_punctuation):
        attachments.attach_relative(before, node)
    for node in nodes:
        joining.find_second_subject(node, nodes)
        attachments.attach_means(node)
        attachments.attach_action(node)
        attachments.attach_to_object(node)
        if node.dep == "prep":
            prepositions.attach(node, scoping)
        attachments.attach_higher(node)
        attachments.attach_infinitive(node)
        joining.coordinate(node)
    for before, word, node in zip(nodes, nodes[1:], nodes[2:], strict=False):
        joining.coordinate_neighbours(before, word, node)
    for node in nodes:
        joining.fill_gap(node)
        joining.join_alike(node)
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        attach_operator(node, after)
    for node in nodes:
        joining.read_list(node)
    share_determiners(root)
