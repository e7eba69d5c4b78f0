ALTER TABLE players ADD COLUMN language TEXT; -- NULL follows their Discord
ALTER TABLE players ADD COLUMN last_language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE servers ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN setup_language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE sent_messages ADD COLUMN language TEXT NOT NULL DEFAULT 'en';
