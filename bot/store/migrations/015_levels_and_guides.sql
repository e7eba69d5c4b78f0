-- What was called hard is now expert. Easy and medium deals that were drawn ahead are too hard.
UPDATE levels SET difficulty = 'expert' WHERE difficulty = 'hard';
UPDATE servers SET level = 'expert' WHERE level = 'hard';
UPDATE dailies SET level = 'expert' WHERE level = 'hard';
UPDATE races SET difficulty = 'expert' WHERE difficulty = 'hard';
UPDATE games SET origin = 'expert' WHERE origin = 'hard';
UPDATE results SET origin = 'expert' WHERE origin = 'hard';
UPDATE fresh_deals SET level = 'expert' WHERE level = 'hard';
DELETE FROM fresh_deals WHERE level IN ('easy', 'medium');
DELETE FROM subtotals;

ALTER TABLE games ADD COLUMN coached BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seats ADD COLUMN guided BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE guides ( -- how often a player has been told each thing that is told only at first
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    topic TEXT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (player_id, topic)
);
INSERT INTO guides
SELECT player_id, mode || ' ' || variant, COUNT(*) FROM seats JOIN games ON id = game_id
GROUP BY player_id, mode, variant;
INSERT INTO guides
SELECT DISTINCT player_id, 'hint', 1 FROM seats JOIN games ON id = game_id
WHERE hint_line <> '' AND mode <> 'together';
