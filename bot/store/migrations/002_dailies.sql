CREATE TABLE servers (
    id BIGINT PRIMARY KEY,
    timezone TEXT NOT NULL,
    variant TEXT NOT NULL,
    channel_id BIGINT,
    hour INTEGER NOT NULL,
    post BOOLEAN NOT NULL,
    fault TEXT,
    due_at BIGINT, -- when to look next whether a post is due, NULL while there are none
    removed_at BIGINT
);
CREATE INDEX servers_by_due ON servers (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE dailies (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,
    date TEXT NOT NULL,
    timezone TEXT NOT NULL,
    closes_at BIGINT NOT NULL,
    posted BOOLEAN NOT NULL DEFAULT FALSE,
    won BOOLEAN NOT NULL DEFAULT FALSE,
    variant TEXT NOT NULL,
    deal TEXT NOT NULL,
    par INTEGER NOT NULL,
    layout TEXT NOT NULL,
    PRIMARY KEY (server_id, day),
    UNIQUE (server_id, date)
);

CREATE TABLE members (
    server_id BIGINT NOT NULL REFERENCES servers ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    streak INTEGER NOT NULL DEFAULT 0, -- the run of wins that ends on last_won
    best_streak INTEGER NOT NULL DEFAULT 0,
    last_won INTEGER,
    PRIMARY KEY (server_id, player_id)
);
CREATE INDEX members_by_player ON members (player_id);

CREATE TABLE attempts (
    game_id BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server_id BIGINT NOT NULL,
    day INTEGER NOT NULL,
    player_id BIGINT NOT NULL,
    ranked BOOLEAN NOT NULL,
    UNIQUE (server_id, player_id, day),
    FOREIGN KEY (server_id, day) REFERENCES dailies ON DELETE CASCADE
);

-- Kept up to date as results come in, so that no leaderboard adds up a server's history.
CREATE TABLE standings (
    server_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    period TEXT NOT NULL, -- 2026-12-25, 2026-W52, 2026-12 or all
    achieved INTEGER NOT NULL, -- these three are a Score: see bot/model/dailies.py
    unassisted INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id, period),
    FOREIGN KEY (server_id, player_id) REFERENCES members ON DELETE CASCADE
);
CREATE INDEX standings_by_rank
    ON standings (server_id, period, achieved DESC, unassisted DESC, moves, player_id);

-- All that outlives /forget, until the day closes: a digest that says "has had an attempt".
CREATE TABLE spent_attempts (
    digest TEXT PRIMARY KEY,
    closes_at BIGINT NOT NULL
);
