-- Why a server's posts stopped was kept as English. It becomes a `PostFault`: its cause, its
-- channel, and the flags of the permissions that were missing.
ALTER TABLE servers ADD COLUMN fault_channel_id BIGINT;
ALTER TABLE servers ADD COLUMN fault_missing INTEGER NOT NULL DEFAULT 0;

UPDATE servers SET
    fault = CASE
        WHEN fault = 'its channel has been deleted' THEN 'deleted'
        WHEN fault LIKE '% takes no messages' THEN 'not_for_messages'
        WHEN fault LIKE '% is locked' THEN 'locked'
        ELSE 'forbidden'
    END,
    -- A channel's id is the only number in the text.
    fault_channel_id = CASE
        WHEN fault LIKE '%<#%' THEN CAST(
            RTRIM(
                LTRIM(LOWER(fault), 'abcdefghijklmnopqrstuvwxyz ,<#'),
                'abcdefghijklmnopqrstuvwxyz >'
            ) AS BIGINT
        )
        ELSE channel_id
    END,
    -- Embed Links has no flag, since a post no longer needs it.
    fault_missing = CASE WHEN fault LIKE '%View Channel%' THEN 1 ELSE 0 END
        + CASE
            WHEN fault LIKE '%Send Messages in Threads%' THEN 4
            WHEN fault LIKE '%Send Messages%' THEN 2
            ELSE 0
        END
        + CASE WHEN fault LIKE '%Manage Threads%' THEN 8 ELSE 0 END
        + CASE WHEN fault LIKE '%Attach Files%' THEN 16 ELSE 0 END
WHERE fault IS NOT NULL;
