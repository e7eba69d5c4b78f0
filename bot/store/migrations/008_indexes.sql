-- No command reads more rows as games pile up: tests/plans.py checks the plan of every statement.

-- With the variant first, SQLite took this for a short cut to any game of that variant. The id lets
-- one player's games be found among the many on a gentle deal.
DROP INDEX games_by_deal;
CREATE INDEX games_by_deal ON games (deal, variant, id);
CREATE INDEX wins_by_deal ON results (player_id, deal, variant, game_id) WHERE cards_home = 52;
CREATE INDEX open_races_by_channel ON races (channel_id, ends_at) WHERE NOT ended;

-- For deleting a server's data.
CREATE INDEX attempts_by_day ON attempts (server_id, day);
CREATE INDEX races_by_server ON races (server_id);
CREATE INDEX shared_tables_by_server ON shared_tables (server_id);

-- Ratings get a floor: see FLOOR in bot/modes/learn/ratings.py.
UPDATE puzzle_attempts SET rating = 100 WHERE rating < 100;
UPDATE puzzle_ratings SET rating = 100 WHERE rating < 100;
