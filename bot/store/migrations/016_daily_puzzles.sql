CREATE TABLE daily_puzzles ( -- kept, so that no upgrade can change a date's puzzles
    date TEXT NOT NULL,
    variant TEXT NOT NULL,
    number INTEGER NOT NULL,
    id BIGINT NOT NULL,
    deal BIGINT NOT NULL,
    layout TEXT NOT NULL,
    card TEXT, -- NULL where the goal is an empty row
    idea TEXT NOT NULL,
    rating INTEGER NOT NULL,
    solution TEXT NOT NULL,
    PRIMARY KEY (date, variant, number)
);
CREATE TABLE daily_attempts (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    date TEXT NOT NULL,
    variant TEXT NOT NULL,
    number INTEGER NOT NULL,
    due_at BIGINT NOT NULL, -- until when it keeps a streak outside a server
    outcome TEXT, -- NULL until it is finished
    finished_at BIGINT,
    UNIQUE (player_id, date, variant, number)
);

-- A day no longer has to have a game on its deal, so a visit takes the place of an attempt.
CREATE TABLE visits ( -- see Visit
    id BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    date TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    opened_at BIGINT NOT NULL,
    prompted BOOLEAN NOT NULL, -- whether it came soon after a reminder
    in_time BOOLEAN NOT NULL,
    ranked BOOLEAN NOT NULL,
    game_id BIGINT REFERENCES games ON DELETE SET NULL,
    catch_up_id BIGINT REFERENCES games ON DELETE SET NULL,
    outcomes TEXT NOT NULL DEFAULT '',
    played BOOLEAN NOT NULL DEFAULT FALSE,
    caught_up BOOLEAN NOT NULL DEFAULT FALSE,
    streak INTEGER NOT NULL DEFAULT 0, -- the run that ends on this day, if the day was kept
    UNIQUE (server_id, player_id, day),
    FOREIGN KEY (server_id, day) REFERENCES dailies ON DELETE CASCADE
);
INSERT INTO visits (id, server_id, day, date, player_id, opened_at, prompted, in_time, ranked,
    game_id, played, streak)
SELECT game_id, server_id, day, date, player_id, started_at, FALSE, TRUE, ranked,
    game_id, best_home IS NOT NULL, streak
FROM attempts JOIN dailies USING (server_id, day) JOIN games ON games.id = game_id;
DROP TABLE attempts;
CREATE INDEX visits_by_day ON visits (server_id, day);
CREATE INDEX visits_by_player ON visits (player_id, date);
CREATE INDEX visits_by_game ON visits (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX visits_by_catch_up ON visits (catch_up_id) WHERE catch_up_id IS NOT NULL;

-- Cards home were the whole score, and stay part of it, so every standing keeps its figures.
ALTER TABLE standings ADD COLUMN outcomes TEXT NOT NULL DEFAULT '';
-- A day or a week that has begun is ranked to its end by the rules under which it began.
ALTER TABLE dailies ADD COLUMN ranks_puzzles BOOLEAN NOT NULL DEFAULT FALSE;

-- A reminder came three hours before the close that it was for.
ALTER TABLE players ADD COLUMN reminded_at BIGINT NOT NULL DEFAULT 0;
UPDATE players SET reminded_at = reminded_for - 3 * 3600 WHERE reminded_for > 0;
UPDATE outbox SET due_at = 0 WHERE kind = 'reminder';
