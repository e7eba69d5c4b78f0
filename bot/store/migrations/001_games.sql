-- Every statement runs unchanged on SQLite and PostgreSQL. Times are seconds since 1970.

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    autoplay BOOLEAN NOT NULL,
    four_colour BOOLEAN NOT NULL,
    text_table BOOLEAN NOT NULL,
    private BOOLEAN NOT NULL
);

CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    player_name TEXT NOT NULL,
    variant TEXT NOT NULL,
    deal TEXT NOT NULL, -- deal numbers go past 64 bits
    origin TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    in_play BOOLEAN NOT NULL, -- commands act on this game
    own BOOLEAN NOT NULL, -- the game that a daily sets aside
    rival_id BIGINT REFERENCES games ON DELETE SET NULL,
    revision INTEGER NOT NULL,
    closed TEXT,
    ended_at BIGINT,
    helped BOOLEAN NOT NULL,
    took_back BOOLEAN NOT NULL,
    clean BOOLEAN NOT NULL,
    best_home INTEGER, -- the game's one result, NULL until the first move
    best_moves INTEGER,
    best_assisted BOOLEAN,
    plan TEXT, -- NULL outside plan-ahead mode
    layout TEXT NOT NULL, -- board text
    board TEXT NOT NULL, -- board text of the layout after `done`
    hint_line TEXT NOT NULL, -- this and the rest are packed moves: see bot/engine/game.py
    best_line TEXT NOT NULL,
    done TEXT NOT NULL,
    undone TEXT NOT NULL
);
CREATE UNIQUE INDEX one_game_in_play ON games (player_id) WHERE in_play;
CREATE UNIQUE INDEX one_own_game ON games (player_id) WHERE own;
CREATE INDEX games_by_deal ON games (player_id, variant, deal);
CREATE INDEX games_by_rival ON games (rival_id) WHERE rival_id IS NOT NULL;

-- A game's one live table and, for a daily, its one public result.
CREATE TABLE messages (
    game_id BIGINT NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    revision INTEGER NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    ephemeral BOOLEAN NOT NULL,
    token TEXT NOT NULL,
    token_at BIGINT NOT NULL,
    followup BOOLEAN NOT NULL,
    PRIMARY KEY (game_id, kind)
);

CREATE TABLE studies (
    variant TEXT NOT NULL,
    deal TEXT NOT NULL,
    verdict TEXT NOT NULL,
    par INTEGER,
    most_home INTEGER NOT NULL,
    proven BOOLEAN NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (variant, deal)
);

CREATE TABLE reviews (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    last_winnable INTEGER,
    first_lost INTEGER,
    history TEXT NOT NULL,
    line TEXT NOT NULL
);
