"""Claims that are no prose: norms, designations, links and files must be the results' own."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from specs.guard import Kind
from specs.vocabulary import entries
from validators.reply.claim import Objection
from validators.reply.result_facts import ResultFacts
from validators.reply.surface import Form, Stretch

_LATIN = str.maketrans("КТПБНМГСЗ,", "KTPBNMGSZ.")
_NUMBER = re.compile(r"(?:[A-Z]\.)?\d+(?:[.-]\d+)*")
_LOCAL_HOSTS = (None, "localhost", "127.0.0.1")


class Citation(NamedTuple):
    stretch: Stretch
    bodies: tuple[str, ...]
    """The norms named nearby, one of which a clause must belong to."""

    @property
    def span(self) -> tuple[int, int]:
        return self.stretch.start, self.stretch.end

    def unfounded(self) -> Objection | None:
        if self.stretch.form is Form.FILE or (
            self.stretch.form is Form.NORM and not any(map(str.isdecimal, self.stretch.match[0]))
        ):
            return None
        return Objection(Kind.INVENTED_SOURCE, "No result is cited that holds this. Leave it out.")

    def against(self, result_facts: ResultFacts) -> Objection | None:
        envelope, found = result_facts.envelope, self.stretch.match[0]
        if self.stretch.form is Form.NORM:
            holds, right = (
                self._norm_holds(result_facts),
                dict.fromkeys(
                    known.check.source for known in result_facts.checks if any(map(str.isdecimal, known.check.source))
                ),
            )
        elif self.stretch.form is Form.DESIGNATION:
            right = dict.fromkeys(text for text in result_facts.strings if re.fullmatch(r"\d?[^\W\d]+-[\d/.,]+", text))
            holds = self._designation_holds(result_facts, list(right)) or any(
                found in text for text in result_facts.strings
            )
        else:
            right = dict.fromkeys(
                link.url if self.stretch.form is Form.LINK else link.name for link in envelope.artifacts
            )
            holds = _local_path(found) in (*right, envelope.id, envelope.spec, f"/v1/results/{envelope.id}") or any(
                found in text for text in result_facts.strings
            )
        if holds:
            return None
        return Objection(
            Kind.INVENTED_SOURCE,
            f"The result does not hold this. It has: {'; '.join(list(right)[:8]) or 'none'}.",
            bool(right),
        )

    def _norm_holds(self, result_facts: ResultFacts) -> bool:
        match = self.stretch.match
        if match["named"]:
            return any(
                name in result_facts.strings or any(name in text for text in result_facts.strings)
                for name in _spellings(" ".join(match["named"].split()[-2:]))
            )
        names = [
            name.lower() for body in ([match["body"]] if match["body"] else self.bodies) for name in _spellings(body)
        ]
        sources = [
            text
            for text in result_facts.strings[1:]
            if len(text) < 100 and (not names or any(name in text.lower() for name in names))
        ]
        if not (number := match["number"] or match["clause"]):
            return bool(sources)
        sources = sources if names else [known.check.source for known in result_facts.checks]
        held = [held for text in sources for held in _NUMBER.findall(text)]
        # A year may be left off or added, and a chapter stands for its clauses.
        return any(
            number == one
            or one.startswith((number + ".", number + "-"))
            or re.fullmatch(rf"{re.escape(one)}-\d\d(\d\d)?", number)
            for one in held
        )

    def _designation_holds(self, result_facts: ResultFacts, designations: list[str]) -> bool:
        """It may be cut short, and may name the rating that the fix proposes."""
        letters, numbers = (
            self.stretch.match["letters"].translate(_LATIN),
            self.stretch.match["numbers"].translate(_LATIN).split("/"),
        )
        proposed = {f"{known.value:g}" for known in result_facts.fixes.by_value.all}
        for designation in designations:
            own_letters, _, own = designation.translate(_LATIN).partition("-")
            rating, *rest = own.split("/")
            if letters == own_letters and numbers[0] in (rating, *proposed) and numbers[1:] == rest[: len(numbers) - 1]:
                return True
        return False


def _local_path(link: str) -> str:
    try:
        parts = urlsplit(link)
    except ValueError:
        return link
    return parts.path if parts.hostname in _LOCAL_HOSTS else link


def _spellings(name: str) -> set[str]:
    """A norm's name in every language."""
    terms = [entry for key, entry in entries("common").items() if key.startswith("source.")]
    alike = [
        entry
        for entry in terms
        if any(text == name or text.startswith((name + ",", name + " РФ")) for text in entry.values())
    ]
    return {name, *(text.partition(",")[0] for entry in alike for text in entry.values())}
