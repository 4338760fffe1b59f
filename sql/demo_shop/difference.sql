-- The row, if any, is one that only one of the two tables has.
(FROM {{ stored }} EXCEPT ALL FROM {{ made }}) UNION ALL (FROM {{ made }} EXCEPT ALL FROM {{ stored }}) LIMIT 1
