"""Setting a test up for the coach."""


def coach_on_a_known_deal(monkeypatch):
    """Make 100024 the only gentle deal, and give the coach time even on a busy machine."""
    monkeypatch.setattr("bot.service.levels.shipped_deals", lambda *_: (100024,))
    monkeypatch.setattr("bot.service.coach._SECONDS", 20)
