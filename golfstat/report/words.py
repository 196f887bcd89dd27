"""A game's own words. Our sentences are written for the open forms, where the closer goes out."""

import re

from golfstat.runs.plan import Plan

_ENDINGS = {"closer": "er", "goes out": "s", "went out": "ed", "going out": "ing", "go out": ""}
_PHRASE = re.compile(rf"\b({'|'.join(_ENDINGS)})\b", re.IGNORECASE)


def say(plan: Plan, text: str) -> str:
    """`The closer goes out` becomes `The knocker knocks`. Only for our own text, never for a user's."""
    forms = [arm.rules.form for arm in plan.arms]
    if not all(form.hidden for form in forms):
        return text

    def translated(phrase: re.Match[str]) -> str:
        word = forms[0].call + _ENDINGS[phrase[0].lower()]
        return word.capitalize() if phrase[0][0].isupper() else word

    return _PHRASE.sub(translated, text)
