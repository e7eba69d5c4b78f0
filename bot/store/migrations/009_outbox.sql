-- One record of every message that the bot keeps true, and one queue of what it has yet to send.

-- A server was stored only once it had a daily. One that had none dates from its last game.
INSERT INTO servers (id, timezone, variant, hour, post, seen_at)
SELECT server_id, 'UTC', 'streets-and-alleys', 9, FALSE, MAX(used_at) FROM (
    SELECT server_id, started_at AS used_at FROM seats JOIN games ON id = game_id
    UNION ALL SELECT server_id, last_turn_at FROM shared_tables
    UNION ALL SELECT server_id, ends_at FROM races
) AS uses
WHERE server_id <> 0 AND NOT EXISTS (SELECT 1 FROM servers WHERE id = server_id)
GROUP BY server_id;

-- The server of each channel, as far as anything stored tells. A game's seat is only a guess, since
-- its table may have been shown elsewhere.
CREATE TABLE known_channels AS
SELECT channel_id, NULLIF(COALESCE(MAX(known), MAX(guess)), 0) AS server_id,
    CASE WHEN MAX(known) IS NULL THEN 'unplaced' ELSE '' END AS doubt
FROM (
    SELECT channel_id, NULL AS known, server_id AS guess FROM messages JOIN seats USING (game_id)
    UNION SELECT channel_id, server_id, NULL FROM shared_tables
    UNION SELECT channel_id, server_id, NULL FROM races
    UNION SELECT channel_id, server_id, NULL FROM posts
    UNION SELECT channel_id, id, NULL FROM servers
) AS pairs WHERE channel_id IS NOT NULL GROUP BY channel_id;
CREATE INDEX known_channels_by_id ON known_channels (channel_id);

ALTER TABLE challenges ADD COLUMN server_id BIGINT REFERENCES servers ON DELETE CASCADE;
UPDATE challenges SET server_id =
    (SELECT server_id FROM known_channels WHERE channel_id = challenges.channel_id);
CREATE INDEX challenges_by_server ON challenges (server_id);
ALTER TABLE public_replays ADD COLUMN server_id BIGINT;
UPDATE public_replays SET server_id =
    (SELECT server_id FROM known_channels WHERE channel_id = public_replays.channel_id);
CREATE INDEX public_replays_by_server ON public_replays (server_id);

CREATE TABLE sent_messages (
    kind TEXT NOT NULL, -- these three are a Topic, and the rest a SentMessage: see bot/model/outbox.py
    subject_id BIGINT NOT NULL,
    part BIGINT NOT NULL,
    game_id BIGINT REFERENCES games ON DELETE CASCADE, -- the game that it shows, if any
    player_id BIGINT REFERENCES players ON DELETE CASCADE, -- the one player whom it is about, if any
    server_id BIGINT REFERENCES servers ON DELETE CASCADE,
    shard_key BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    ephemeral BOOLEAN NOT NULL,
    token TEXT NOT NULL,
    token_at BIGINT NOT NULL,
    can_attach BOOLEAN NOT NULL,
    can_reach BOOLEAN NOT NULL,
    digest TEXT NOT NULL,
    shown_at BIGINT NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (kind, subject_id, part)
);
INSERT INTO sent_messages
SELECT CASE kind WHEN 'result' THEN 'share' ELSE kind END, game_id, 0, game_id,
    (SELECT MIN(player_id) FROM seats JOIN games ON id = seats.game_id
        WHERE seats.game_id = messages.game_id AND mode <> 'together'),
    server_id, COALESCE(server_id >> 22, 0), channel_id, message_id, ephemeral, token, token_at,
    can_attach, can_reach, '', token_at, doubt
FROM messages LEFT JOIN known_channels USING (channel_id);
INSERT INTO sent_messages
SELECT kind, subject_id, 0, NULL, NULL, server_id, COALESCE(server_id >> 22, 0), channel_id, message_id,
    ephemeral, token, token_at, can_attach, can_reach, '', token_at, ''
FROM (
    SELECT 'scoreboard' AS kind, id FROM races UNION ALL SELECT 'challenge', id FROM challenges
) AS subjects JOIN notices ON subject_id = id LEFT JOIN known_channels USING (channel_id);
INSERT INTO sent_messages
SELECT 'post', server_id, day, NULL, NULL, server_id, server_id >> 22, channel_id, message_id,
    FALSE, '', 0, TRUE, TRUE, '', shown_at, ''
FROM posts;
CREATE INDEX sent_messages_by_game ON sent_messages (game_id) WHERE game_id IS NOT NULL;
CREATE INDEX sent_messages_by_player ON sent_messages (player_id, shown_at);
CREATE INDEX sent_messages_by_server ON sent_messages (server_id, kind);
CREATE INDEX sent_messages_by_age ON sent_messages (shown_at) WHERE game_id IS NULL;

CREATE TABLE outbox ( -- an Item: see bot/model/outbox.py
    kind TEXT NOT NULL,
    subject_id BIGINT NOT NULL,
    part BIGINT NOT NULL,
    server_id BIGINT REFERENCES servers ON DELETE CASCADE,
    shard_key BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    stamp BIGINT NOT NULL,
    failures INTEGER NOT NULL,
    PRIMARY KEY (kind, subject_id, part)
);
INSERT INTO outbox
SELECT 'next post', id, 0, id, id >> 22, due_at, 0, 0 FROM servers WHERE due_at IS NOT NULL;
INSERT INTO outbox
SELECT 'reminder', player_id, server_id, server_id, server_id >> 22, 0, active_at, 0
FROM members JOIN players ON id = player_id WHERE remind AND remind_at IS NOT NULL;
INSERT INTO outbox
SELECT 'result', id, 0, NULLIF(server_id, 0), server_id >> 22, ends_at, 0, 0
FROM races WHERE NOT announced;
-- These may name a private player, or show a race as open that is over.
INSERT INTO outbox
SELECT kind, subject_id, part, server_id, shard_key, 0, 0, 0 FROM sent_messages
WHERE kind IN ('post', 'scoreboard', 'challenge');
-- So may a shared table, and a result that was shared before its player went private.
INSERT INTO outbox
SELECT kind, subject_id, part, sent_messages.server_id, shard_key, 0, 0, 0
FROM sent_messages JOIN shared_tables USING (game_id) WHERE EXISTS
    (SELECT 1 FROM seats JOIN players ON id = seats.player_id
        WHERE seats.game_id = shared_tables.game_id AND private);
UPDATE sent_messages SET kind = 'unwanted', subject_id = message_id, game_id = NULL, player_id = NULL
WHERE kind = 'share' AND EXISTS (SELECT 1 FROM players WHERE id = player_id AND private);
INSERT INTO outbox
SELECT kind, subject_id, part, server_id, shard_key, 0, 0, 0 FROM sent_messages
WHERE kind = 'unwanted';
-- The last turns before the upgrade may not have been shown or checked.
INSERT INTO outbox
SELECT 'turn', game_id, 0, NULLIF(server_id, 0), server_id >> 22, 0, 0, 0 FROM shared_tables
WHERE under_way AND last_turn_at + 300 >= (SELECT MAX(last_turn_at) FROM shared_tables);
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX outbox_by_server ON outbox (server_id);

DROP TABLE known_channels;
DROP TABLE messages;
DROP TABLE notices;
DROP TABLE posts;
DROP INDEX servers_by_due;
ALTER TABLE servers DROP COLUMN due_at;
ALTER TABLE members DROP COLUMN remind_at;
DROP INDEX players_to_remind;
DROP INDEX races_to_announce;

-- The close of the last day that the player was reminded of, and its server until that is sent.
ALTER TABLE players RENAME COLUMN reminded_at TO reminded_for;
UPDATE players SET reminded_for = reminded_for + 3 * 3600 WHERE reminded_for > 0;
ALTER TABLE players ADD COLUMN reminding BIGINT;
ALTER TABLE players ADD COLUMN dm_channel_id BIGINT;
ALTER TABLE players ADD COLUMN dm_refused BOOLEAN NOT NULL DEFAULT FALSE; -- until they are told
