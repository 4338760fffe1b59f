-- The one row counts the segments that have fewer itemsets than --top asked for, though they could have had more.
SELECT count(*)
FROM _toolkit_run
LEFT JOIN (SELECT segment_id, count(*) AS larger FROM _toolkit_itemsets WHERE len(ids) > 1 GROUP BY segment_id)
    USING (segment_id)
WHERE keep = 'all' AND complete AND min_count > 2 AND coalesce(larger, 0) < top
