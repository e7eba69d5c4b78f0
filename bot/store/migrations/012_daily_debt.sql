-- A day that was still open at the upgrade to schema 6 moves its help out of the ranking.
-- One that has closed keeps its places.
UPDATE standings
SET helped_home = achieved, helped_moves = moves, achieved = 0, unassisted = 1, moves = 0
WHERE unassisted = 0 AND (server_id, period) IN
    (SELECT server_id, date FROM dailies WHERE to_rerank AND closes_at > :now);
DROP INDEX dailies_to_rerank;
ALTER TABLE dailies DROP COLUMN to_rerank;

-- Before there were levels, a deal was drawn by its weekday: from the easiest third of the winnable
-- deals up to Wednesday, from the middle third up to Friday, and then from the hardest.
UPDATE dailies
SET level = CASE WHEN weekday < 3 THEN 'easy' WHEN weekday < 5 THEN 'medium' ELSE 'hard' END
FROM (
    SELECT server_id, day,
        (365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + d - 307) % 7 AS weekday
    FROM (
        SELECT server_id, day,
            CAST(SUBSTR(date, 1, 4) AS INTEGER)
                - CASE WHEN CAST(SUBSTR(date, 6, 2) AS INTEGER) < 3 THEN 1 ELSE 0 END AS y,
            (CAST(SUBSTR(date, 6, 2) AS INTEGER) + 9) % 12 AS m,
            CAST(SUBSTR(date, 9, 2) AS INTEGER) AS d
        FROM dailies WHERE level IS NULL
    ) AS from_march
) AS unlevelled WHERE unlevelled.server_id = dailies.server_id AND unlevelled.day = dailies.day;

ALTER TABLE results ADD COLUMN date TEXT; -- see Listing.day
UPDATE results SET date = dailies.date
FROM attempts JOIN dailies USING (server_id, day) WHERE attempts.game_id = results.game_id;
