-- A result says which mode it is of, and what that mode asks of the statistics.
ALTER TABLE results RENAME COLUMN planned TO apart;
ALTER TABLE results ADD COLUMN mode TEXT NOT NULL DEFAULT 'solo';
ALTER TABLE results ADD COLUMN keeps_par BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE results SET mode = games.mode, keeps_par = games.mode = 'daily'
FROM games WHERE games.id = game_id AND games.mode <> 'solo';
DELETE FROM subtotals; -- they are summed again when they are next needed

-- A table whose server is only a guess shows no name from that server.
ALTER TABLE sent_messages ADD COLUMN place_id BIGINT;
UPDATE sent_messages SET place_id = COALESCE(server_id, channel_id) WHERE detail <> 'unplaced';
UPDATE sent_messages SET place_id = channel_id, detail = '' WHERE detail = 'unplaced';

-- A day's entry holds what was reached without help, apart from the score that orders it.
-- One that was ranked with its help keeps its score, and so its place.
ALTER TABLE standings ADD COLUMN alone_home INTEGER;
ALTER TABLE standings ADD COLUMN alone_moves INTEGER;
UPDATE standings SET alone_home = achieved, alone_moves = moves
WHERE period LIKE '____-__-__%' AND unassisted = 1;
UPDATE standings SET alone_home = 0, alone_moves = 0, helped_home = achieved, helped_moves = moves
WHERE period LIKE '____-__-__%' AND unassisted = 0;
