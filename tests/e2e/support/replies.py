"""Reading replies as a model would."""

import re

CURSOR = re.compile(r'Continue with (?:--cursor |cursor=")([\w.-]+)')


def index_lines(reply):
    """The lines of an index, without their bullets."""
    return re.findall(r"^ *- (.* tokens\))$", reply, re.MULTILINE)


def names(reply):
    """The section names in an index."""
    return [line.rpartition(" (")[0] for line in index_lines(reply)]


def headings(reply):
    return re.findall(r"^##+ (.*)$", reply, re.MULTILINE)


def cursor_of(reply):
    found = CURSOR.search(reply)
    return found and found[1]


def follow(lectern, source, *flags, budget):
    """Every reply of a read, from the first to the one that has no cursor."""
    replies = [lectern.read(source, *flags, "--max-tokens", budget)]
    while cursor := cursor_of(replies[-1]):
        replies.append(lectern.read(source, "--cursor", cursor, "--max-tokens", budget))
        assert len(replies) < 500
    return replies
