"""A valid sheet for any rule set, made from its declarations alone."""

from aftermath import rules
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import slug


def required_fields(system):
    return {field.name: _accepted(field) for field in rules.load(system).fields if field.required}


def typed_fields(system):
    return " ".join(f"{slug(name)}={text}" for name, text in required_fields(system).items())


def _accepted(field):
    for text in ("10", "3", *(word for word, _ in field.reads.choices)):
        try:
            field.reads.read(text)
        except Refusal:
            continue
        return text
    raise AssertionError(f"no sample suits {field.name}")
