"""Plan-ahead mode: the whole game is written down before a card is touched."""
