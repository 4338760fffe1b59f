-- No row: this view cannot be right for the run's options. However it is queried, it says why.
SELECT * FROM ({{ typed }}) AS typed WHERE false
UNION ALL
SELECT {{ columns | each("error(message) AS {}") | commas }}
FROM (SELECT {{ message }} AS message) AS refusal
WHERE error({{ message }})
