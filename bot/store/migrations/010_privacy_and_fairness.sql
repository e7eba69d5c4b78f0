-- A name belongs to a place: a server or, outside one, a channel. NULL is a place that is unknown.
DROP INDEX seats_by_server;
ALTER TABLE seats RENAME COLUMN server_id TO place_id;
UPDATE seats SET place_id = COALESCE(
    (SELECT NULLIF(channel_id, 0) FROM shared_tables WHERE game_id = seats.game_id),
    (SELECT NULLIF(channel_id, 0) FROM racers JOIN races ON id = race_id
        WHERE game_id = seats.game_id))
WHERE place_id IS NULL;
CREATE INDEX seats_by_place ON seats (place_id, player_id) WHERE place_id IS NOT NULL;
ALTER TABLE seats ADD COLUMN named BOOLEAN NOT NULL DEFAULT FALSE; -- these two: see Seat
ALTER TABLE seats ADD COLUMN hidden BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE challengers ADD COLUMN named BOOLEAN NOT NULL DEFAULT FALSE;

-- The table that each player last saw in each channel, which their typed commands there act on.
CREATE TABLE last_tables (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    server_id BIGINT REFERENCES servers ON DELETE CASCADE,
    game_id BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (player_id, channel_id)
);
INSERT INTO last_tables
SELECT player_id, channel_id, server_id, game_id FROM (
    SELECT seats.player_id, channel_id, server_id, seats.game_id, ROW_NUMBER() OVER
        (PARTITION BY seats.player_id, channel_id ORDER BY in_play DESC, token_at DESC) AS lateness
    FROM seats JOIN sent_messages ON sent_messages.game_id = seats.game_id WHERE kind = 'table'
) AS seen WHERE lateness = 1;
CREATE INDEX last_tables_by_server ON last_tables (server_id);
CREATE INDEX last_tables_by_game ON last_tables (game_id);

-- The run of wins that ends on this day, so that every day can show its own.
ALTER TABLE attempts ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
UPDATE attempts SET streak = runs.days FROM (
    SELECT game_id, ROW_NUMBER() OVER (PARTITION BY server_id, player_id, run ORDER BY day) AS days
    FROM (
        SELECT game_id, server_id, player_id, day,
            day - ROW_NUMBER() OVER (PARTITION BY server_id, player_id ORDER BY day) AS run
        FROM attempts JOIN games ON id = game_id WHERE best_home = 52
    ) AS wins
) AS runs WHERE runs.game_id = attempts.game_id;
ALTER TABLE members DROP COLUMN streak;
ALTER TABLE members DROP COLUMN last_won;

ALTER TABLE shared_tables ADD COLUMN refuted TEXT NOT NULL DEFAULT ''; -- these two: see SharedTable
ALTER TABLE shared_tables ADD COLUMN hinted TEXT NOT NULL DEFAULT '';
-- A won table is ranked against the par that its deal had then.
ALTER TABLE shared_tables ADD COLUMN over_par INTEGER;
UPDATE shared_tables SET over_par = (SELECT best_moves - par FROM games
    JOIN studies USING (variant, deal) WHERE id = shared_tables.game_id AND best_home = 52);

ALTER TABLE races ADD COLUMN starter_name TEXT; -- these five: see Race in bot/modes/race/values.py
ALTER TABLE races ADD COLUMN opponent_id BIGINT;
ALTER TABLE races ADD COLUMN entrants INTEGER NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN called_off BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE races ADD COLUMN active_at BIGINT NOT NULL DEFAULT 0;
UPDATE races SET active_at = ends_at - 60 * minutes,
    entrants = (SELECT COUNT(*) FROM racers WHERE race_id = races.id);
-- A racer who is alone with a win, or behind first place, had a rival who has deleted their data.
UPDATE races SET entrants = 2
WHERE entrants = 1 AND id IN (SELECT race_id FROM racers WHERE won OR place > 1);
-- What earlier deletions left of the races in a direct message.
UPDATE races SET channel_id = 0 WHERE server_id = 0 AND starter_id IS NULL AND entrants = 0;
CREATE INDEX races_by_opponent ON races (opponent_id) WHERE opponent_id IS NOT NULL;
ALTER TABLE racers ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- What racers had reached when they deleted their data. It counts until the race ends.
CREATE TABLE departed_racers (
    race_id BIGINT NOT NULL REFERENCES races ON DELETE CASCADE,
    cards_home INTEGER NOT NULL,
    seconds INTEGER NOT NULL
);
CREATE INDEX departed_racers_by_race ON departed_racers (race_id);
