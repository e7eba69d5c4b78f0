-- A shared table's last slip, as a value: see Slip in bot/modes/together/values.py.
ALTER TABLE shared_tables ADD COLUMN slip_turns INTEGER; -- NULL if the last turn stands
ALTER TABLE shared_tables ADD COLUMN slip_move TEXT; -- these four are NULL if no move is to blame
ALTER TABLE shared_tables ADD COLUMN slip_onto TEXT;
ALTER TABLE shared_tables ADD COLUMN slip_harm TEXT;
ALTER TABLE shared_tables ADD COLUMN slip_other TEXT;
-- One that was stored as a sentence becomes a slip whose reason is not known.
UPDATE shared_tables SET slip_turns = 1 WHERE last_slip <> '';
ALTER TABLE shared_tables DROP COLUMN last_slip;
