-- A row is a finding, with its `place` in the queue for room. Items take turns: each gets its first partner, its first
-- rule of two items and its first longer one before any gets a second. What is not shown to be real waits longer,
-- and the longer the rarer it is.
WITH owned AS (
    SELECT
        rowid AS finding, kind, is_real, count, rank, len(owners) > 2 AS is_long, CAST(evidence AS FLOAT) AS evidence,
        hash(kind, antecedent_ids, consequent_ids) AS tie_break, unnest(owners) AS id
    FROM {{ findings }}
    WHERE segment_id IN ({{ segments | commas }})
),
ranked AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY id, kind, is_long ORDER BY rank ASC, is_real DESC, evidence DESC, tie_break ASC) AS turn
    FROM owned
),
queue AS (
    SELECT
        finding,
        row_number() OVER (ORDER BY min(turn) * CASE WHEN is_real THEN 1 ELSE {{ wait }} / ln(2 + count) END ASC, count DESC, tie_break ASC) AS place
    FROM ranked
    GROUP BY finding, is_real, count, tie_break
    QUALIFY place <= {{ most }}
)
SELECT findings.*, place FROM {{ findings }} AS findings JOIN queue ON finding = findings.rowid
