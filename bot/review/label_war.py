"""Noticing that another bot undoes our labels as fast as we set them."""

from dataclasses import replace

from bot.model.ledger import LabelRounds, Ledger
from bot.model.pull import Pull

MOST_ROUNDS = 5
_WINDOW_SECONDS = 3_600


def label_state(note_digest: str, pull: Pull) -> str:
    return f"{note_digest} {pull.head_sha}"


def after_label_round(ledger: Ledger, pull: Pull, now: float) -> Ledger:
    """Count one more setting of the labels, and pause them after too many for one note and commit."""
    state, rounds = label_state(ledger.record.note, pull), ledger.label_rounds
    if rounds.state != state or now - rounds.since > _WINDOW_SECONDS:
        rounds = LabelRounds(state, 0, now)
    if rounds.count + 1 < MOST_ROUNDS:
        return replace(ledger, label_rounds=replace(rounds, count=rounds.count + 1))
    return replace(ledger, label_rounds=LabelRounds(), record=replace(ledger.record, labels_paused=state))
