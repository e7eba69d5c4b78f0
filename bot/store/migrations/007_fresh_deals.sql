-- Deals that are drawn ahead for dailies and races. A row is deleted as its deal is used.
CREATE TABLE fresh_deals (
    variant TEXT NOT NULL,
    level TEXT NOT NULL,
    drawn_at BIGINT NOT NULL,
    deal TEXT NOT NULL,
    line TEXT NOT NULL, -- the win that sets its par
    proven BOOLEAN NOT NULL,
    shard INTEGER NOT NULL, -- the first of the process that drew it. Any process may use it
    PRIMARY KEY (variant, level, drawn_at, deal)
);
CREATE INDEX fresh_deals_by_shard ON fresh_deals (shard, variant, level);
DROP INDEX gentle_dailies;

-- A deal's first par, which its daily is ranked by. NULL until a shorter win has replaced it.
ALTER TABLE studies ADD COLUMN first_par INTEGER;
ALTER TABLE studies ADD COLUMN first_line TEXT;
