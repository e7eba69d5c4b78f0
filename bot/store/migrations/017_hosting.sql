ALTER TABLE servers ADD COLUMN champion_role_id BIGINT;
ALTER TABLE servers ADD COLUMN ping_role_id BIGINT;
ALTER TABLE servers ADD COLUMN stay_in_channel BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE servers ADD COLUMN thread BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE servers ADD COLUMN role_fault TEXT; -- see RoleFault
ALTER TABLE servers ADD COLUMN role_fault_told BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';
-- The last week whose role a private champion was asked about, and whether they said yes.
ALTER TABLE members ADD COLUMN crown_week TEXT;
ALTER TABLE members ADD COLUMN crown_accepted BOOLEAN NOT NULL DEFAULT FALSE;

-- A forgotten player's row stays until their role has been taken back, so it has no key to players.
CREATE TABLE role_grants ( -- see Grant
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    wanted BOOLEAN NOT NULL,
    ours BOOLEAN NOT NULL,
    settled BOOLEAN NOT NULL,
    PRIMARY KEY (server_id, role_id, player_id)
);
CREATE INDEX role_grants_by_player ON role_grants (player_id);
CREATE INDEX unsettled_role_grants ON role_grants (server_id, settled) WHERE NOT settled;

CREATE TABLE exclusions ( -- the members whom a moderator has taken out of a server's rankings
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    id BIGINT NOT NULL, -- see ExcludedMember
    told BOOLEAN NOT NULL,
    PRIMARY KEY (server_id, player_id)
);
CREATE UNIQUE INDEX exclusions_by_id ON exclusions (id);
CREATE INDEX exclusions_by_player ON exclusions (player_id);

-- These two are NULL where they are not known.
ALTER TABLE visits ADD COLUMN deal_seconds INTEGER;
ALTER TABLE visits ADD COLUMN longest_list INTEGER;
UPDATE visits SET deal_seconds = ended_at - started_at FROM games
WHERE games.id = game_id AND best_home = 52 AND NOT best_assisted;
