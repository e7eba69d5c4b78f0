ALTER TABLE races RENAME COLUMN deal TO deals; -- their numbers in order, with spaces between

-- A racer has a game for each deal that they have begun. Their own row now holds the totals, and
-- goes by the first of those games.
CREATE TABLE race_games (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    racer_id BIGINT NOT NULL REFERENCES racers ON DELETE CASCADE,
    number INTEGER NOT NULL, -- which of the race's deals it is on, from 1
    cards_home INTEGER NOT NULL,
    seconds INTEGER NOT NULL, -- from the start of this game to that many cards home
    done BOOLEAN NOT NULL,
    UNIQUE (racer_id, number)
);
INSERT INTO race_games SELECT game_id, game_id, 1, cards_home, seconds, done FROM racers;

-- An exclusion can make or unmake a win after the end, so a win now follows from place and ties.
-- Neither these nor a race's entrants count an excluded racer.
ALTER TABLE racers ADD COLUMN excluded BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE racers ADD COLUMN tied INTEGER NOT NULL DEFAULT 0; -- how many others share the place
UPDATE racers SET tied = (SELECT COUNT(*) - 1 FROM racers AS level
    WHERE level.race_id = racers.race_id AND level.place = racers.place)
WHERE place IS NOT NULL;
-- The other half of such a dead heat has deleted their data.
UPDATE racers SET tied = 1 WHERE place = 1 AND tied = 0 AND NOT won
    AND (SELECT entrants FROM races WHERE id = race_id) > 1;

-- A result says whose replay it shows, which goes if they are no longer the winner.
UPDATE sent_messages SET detail = COALESCE((SELECT CAST(MIN(racers.game_id) AS TEXT) FROM racers
    WHERE race_id = subject_id AND place = 1), '')
WHERE kind = 'result';
ALTER TABLE racers DROP COLUMN won;
